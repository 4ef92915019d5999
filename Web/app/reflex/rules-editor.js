// Sets the rules of a drill whose lights are drawn afresh for each turn.

import { fill, h } from "../lib/dom.js";
import { button, card, field, numberField, select } from "../lib/ui.js";
import { editorHeader, loadDrill } from "./drill-saving.js";
import { boardSize, targetLabel, targetPad } from "./targets.js";
import { describeMark, kindNames } from "./words.js";

/** @typedef {Exclude<keyof Api.DrillPlan, "kind" | "steps" | "targets" | "combinations">} Setting */

/** @type {[key: Setting, label: string, factor?: number][]} */
const settings = [
  ["count", "How many"],
  ["rounds", "Rounds"],
  ["round_s", "Length (s)"],
  ["rest_s", "Rest (s)"],
  ["hold_percent", "Signals to hold (%)"],
  ["speed_up_percent", "Faster at each hit (%)"],
  ["lives", "Lives"],
  ["window_ms", "Time to hit (s)", 0.001],
  ["min_wait_ms", "Shortest wait (s)", 0.001],
  ["max_wait_ms", "Longest wait (s)", 0.001],
];

/**
 * @param {HTMLElement} root
 * @param {string | undefined} savedId
 * @param {URLSearchParams} query Its `copy` names a built-in drill to start from.
 */
export async function renderRulesEditor(root, savedId, query) {
  const { saved, builtIn } = await loadDrill(savedId);
  const model = builtIn.find(({ key }) => key === query.get("copy"));
  let plan = (saved ?? model ?? builtIn[0]).plan;
  const name = h("input", { value: saved?.name ?? (model && `My ${model.name.toLowerCase()}`), maxlength: 100 });
  const [numbers, targets, scoring] = [h("div", { class: "pairs" }), h("div", { class: "stack" }), h("small")];
  /** @type {() => Partial<Api.DrillPlan>} */
  let readNumbers;
  /** @type {() => Partial<Api.DrillPlan>} */
  let readTargets;

  function draw() {
    const fields = settings
      .filter(([key]) => plan[key] !== undefined)
      .map(([key, label, factor]) => ({ key, ...numberField(label, plan[key], { factor }) }));
    readNumbers = () => Object.fromEntries(fields.map(({ key, read }) => [key, Math.round(read() ?? 0)]));
    fill(numbers, fields.map(({ element }) => element));
    fill(scoring, describeMark(plan));
    readTargets = (plan.kind === "combinations" ? editCombinations : editTargets)(targets, plan);
  }

  const kinds = Object.entries(kindNames).filter(([key]) => !saved || key !== "sequence");
  const kind = select(kinds, plan.kind, (key) => {
    const example = builtIn.find((drill) => drill.plan.kind === key);
    if (!example) return location.replace("#/reflex/edit");
    plan = example.plan;
    draw();
  });
  draw();
  fill(
    root,
    editorHeader(saved?.id, () => ({ name: name.value.trim() || kindNames[plan.kind], plan: { kind: plan.kind, ...readNumbers(), ...readTargets() } })),
    h("div", { class: "columns" }, card("Rules", field("Name", name), field("Kind", kind), numbers, scoring), card("Targets", targets)),
  );
}

/**
 * @param {HTMLElement} parent
 * @param {Api.DrillPlan} plan
 */
function editTargets(parent, plan) {
  const all = [...Array(boardSize(plan)).keys()];
  const chosen = new Set(plan.targets ?? all);
  const pad = targetPad(all.length, (target) => ({
    "aria-pressed": chosen.has(target),
    onclick: () => {
      if (!chosen.delete(target)) chosen.add(target);
      pad.children[target].setAttribute("aria-pressed", String(chosen.has(target)));
    },
  }));
  fill(parent, h("small", null, "Tap a target to leave it out."), pad);
  return () => {
    if (chosen.size === 0) throw new Error("the drill has no targets: tap some to put them in");
    return { targets: chosen.size === all.length ? undefined : [...chosen] };
  };
}

/**
 * @param {HTMLElement} parent
 * @param {Api.DrillPlan} plan
 */
function editCombinations(parent, plan) {
  // Taps add to the last.
  const runs = [...(plan.combinations ?? []).map((run) => [...run]), []];
  const list = h("ul", { class: "list" });
  /** @param {() => unknown} work */
  function change(work) {
    work();
    if (runs.length === 0) runs.push([]);
    const rows = runs.map((run, index) => {
      const remove = button("Remove", () => change(() => runs.splice(index, 1)), { kind: "quiet", icon: "trash", iconOnly: true });
      const punches = run.length > 0 ? run.map(targetLabel) : h("small", null, "Tap the targets in order.");
      return h("li", null, h("div", { class: "row grow" }, punches), run.length > 0 && remove);
    });
    fill(list, rows);
  }
  const last = () => runs[runs.length - 1];
  const pad = targetPad(boardSize(plan), (target) => ({ onclick: () => change(() => last().push(target)) }));
  change(() => undefined);
  fill(parent, list, pad, button("Next combination", () => change(() => last().length > 0 && runs.push([])), { icon: "plus" }));
  return () => ({ combinations: runs.filter((run) => run.length > 0) });
}
