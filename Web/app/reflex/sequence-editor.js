// Builds a fixed sequence from taps on the targets.

import { formDialog } from "../lib/dialog.js";
import { fill, h, onKey } from "../lib/dom.js";
import { showError } from "../lib/toast.js";
import { button, card, field, select } from "../lib/ui.js";
import { editorHeader, loadDrill } from "./drill-saving.js";
import { boardSize, ledClass, targetKeys, targetName, targetPad } from "./targets.js";
import { describePlan, formatSeconds } from "./words.js";

/** @typedef {Api.DrillStep} Step */

const mostSteps = 250;

/**
 * @param {HTMLElement} root
 * @param {string | undefined} savedId
 * @param {AbortSignal} signal
 */
export async function renderSequenceEditor(root, savedId, signal) {
  const { saved } = await loadDrill(savedId);
  let steps = saved?.steps ?? [];
  /** @type {Step[][]} */
  const earlier = [];
  const size = boardSize({ steps });

  const name = h("input", { value: saved?.name, maxlength: 100, placeholder: "Drill" });
  const interval = secondsInput(steps[steps.length - 1]?.interval_ms ?? 1500);
  const [list, summary] = [h("div", { class: "reflex-steps" }), h("small")];

  /** @param {Step[]} next */
  function change(next) {
    earlier.push(steps);
    steps = next;
    drawSteps();
  }

  function undo() {
    steps = earlier.pop() ?? steps;
    drawSteps();
  }

  /** @param {number} target */
  function add(target) {
    if (steps.length >= mostSteps) showError(`a drill has at most ${mostSteps} steps`);
    else if (interval.reportValidity()) change([...steps, { target, interval_ms: msOf(interval) }]);
  }

  /** @param {number} index */
  function editStep(index) {
    const names = targetKeys.slice(0, size).map((_, n) => /** @type {[string, string]} */ ([`${n}`, targetName(n)]));
    const target = select(names, String(steps[index].target));
    const length = secondsInput(steps[index].interval_ms);
    /** @param {Step[]} others */
    const replace = (...others) =>
      change([...steps.slice(0, index), ...others, ...steps.slice(index + 1)]);
    const remove = () => {
      replace();
      target.closest("dialog")?.close();
    };
    const fields = [
      field("Target", target),
      field("Interval (s)", length),
      button("Remove this step", remove, { kind: "danger", icon: "trash" }),
    ];
    const accept = () => replace({ target: Number(target.value), interval_ms: msOf(length) });
    formDialog(`Step ${index + 1}`, fields, accept, { label: "Change" });
  }

  /** @returns {import("./start.js").Drill} */
  function read() {
    if (steps.length === 0) throw new Error("the drill has no steps: tap the targets to add some");
    return { name: name.value, plan: { kind: "sequence", steps } };
  }

  function drawSteps() {
    const chips = steps.map(({ target, interval_ms: ms }, index) => {
      const length = formatSeconds(ms / 1000);
      const attributes = {
        type: "button",
        class: ledClass(target),
        "aria-label": `Step ${index + 1}: ${targetName(target)}, ${length}`,
        onclick: () => editStep(index),
      };
      return h("button", attributes, h("b", null, targetName(target)), length);
    });
    fill(list, chips);
    fill(
      summary,
      steps.length
        ? `${describePlan({ kind: "sequence", steps })}. Tap a step to change it.`
        : "Tap the targets in the order that they should light.",
    );
  }

  onKey((event) => {
    const target = targetKeys.slice(0, size).indexOf(event.key);
    if (target >= 0) add(target);
    else if (event.key === "Backspace") undo();
    else return false;
    return true;
  }, signal);
  drawSteps();
  const pad = targetPad(size, (target) => ({ onclick: () => add(target) }));
  const tools = [
    button("Undo", undo, { icon: "undo" }),
    button("Clear", () => change([]), { kind: "quiet" }),
  ];
  fill(
    root,
    editorHeader(saved?.id, read),
    h(
      "div",
      { class: "columns" },
      card("Targets", pad, field("Interval (s)", interval)),
      card("Steps", summary, list, h("div", { class: "row" }, tools), field("Name", name)),
    ),
  );
}

/** @param {number} milliseconds */
function secondsInput(milliseconds) {
  const limits = { min: 0.1, max: 60, step: "any", required: true };
  return h("input", { type: "number", inputmode: "decimal", ...limits, value: milliseconds / 1000 });
}

/** @param {HTMLInputElement} input */
function msOf(input) {
  return Math.round(input.valueAsNumber * 1000);
}
