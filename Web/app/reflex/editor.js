// Builds a drill from taps on the targets, or at random.

import { api } from "../lib/api.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, onKey } from "../lib/dom.js";
import { preference, setPreference } from "../lib/preferences.js";
import { showError, toast } from "../lib/toast.js";
import { button, card, field, pageHeader, select } from "../lib/ui.js";
import { describeSteps, formatSeconds, ledClass, targetKeys, targetName, targetPad } from "./parts.js";
import { askToRun } from "./start.js";

/** @typedef {import("./parts.js").Step} Step */

const mostSteps = 250;

/**
 * @param {HTMLElement} root
 * @param {string | undefined} savedId
 * @param {AbortSignal} signal
 */
export async function renderEditor(root, savedId, signal) {
  const [{ drills }, boards] = await Promise.all([
    api.get("/api/reflex/drills"),
    api.get("/api/reflex/boards"),
  ]);
  /** @type {Api.SavedDrill | undefined} */
  let saved = drills.find((drill) => String(drill.id) === savedId);
  if (savedId && !saved) throw new Error("there is no such drill");
  let steps = saved?.steps ?? [];
  /** @type {Step[][]} */
  const earlier = [];
  const usualSize = boards.gpio_target_count ?? preference("reflex_targets", 6);
  let size = Math.max(usualSize, ...steps.map((step) => step.target + 1));

  const name = h("input", { value: saved?.name, maxlength: 100, placeholder: "Drill" });
  const interval = secondsInput(steps[steps.length - 1]?.interval_ms ?? 1500);
  const sizes = targetKeys.map((_, n) => /** @type {[string, string]} */ ([`${n + 1}`, `${n + 1}`]));
  const sizeChoice = select(sizes, String(size), (value) => {
    size = Number(value);
    setPreference("reflex_targets", size);
    drawPad();
  });
  const [pad, list, summary] = [h("div"), h("div", { class: "reflex-steps" }), h("small")];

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
    const names = sizes.map((_, n) => /** @type {[string, string]} */ ([`${n}`, targetName(n)]));
    const offered = names.slice(0, Math.max(size, steps[index].target + 1));
    const target = select(offered, String(steps[index].target));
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

  function generate() {
    const count = h("input", { type: "number", min: 1, max: mostSteps, required: true, value: 20 });
    const [shortest, longest] = [secondsInput(1000), secondsInput(2000)];
    const fields = [
      field("Steps", count),
      field("Shortest interval (s)", shortest),
      field("Longest interval (s)", longest, "Uneven intervals keep the boxer from guessing."),
    ];
    const accept = () => change(randomSteps(count.valueAsNumber, size, msOf(shortest), msOf(longest)));
    return formDialog("A random drill", fields, accept, { label: "Generate" });
  }

  async function save() {
    if (steps.length === 0) throw new Error("the drill has no steps: tap the targets to add some");
    const body = { name: name.value, steps };
    const request = saved
      ? api.put("/api/reflex/drills/{id}", body, { id: saved.id })
      : api.post("/api/reflex/drills", body);
    return request.then((drill) => (saved = drill));
  }

  async function saveAndLeave() {
    toast(`Saved ${(await save()).name}`);
    location.hash = "#/reflex";
  }

  function drawPad() {
    fill(
      pad,
      targetPad(size, (target) => ({ onclick: () => add(target) })),
    );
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
        ? `${describeSteps(steps)}. Tap a step to change it.`
        : "Tap the targets in the order that they should light, or make a random drill.",
    );
  }

  onKey((event) => {
    const target = targetKeys.slice(0, size).indexOf(event.key);
    if (target >= 0) add(target);
    else if (event.key === "Backspace") undo();
    else return false;
    return true;
  }, signal);
  drawPad();
  drawSteps();
  const settings = [field("Interval (s)", interval), field("Targets on the board", sizeChoice)];
  const tools = [
    button("Random", generate, { icon: "repeat" }),
    button("Undo", undo, { icon: "undo" }),
    button("Clear", () => change([]), { kind: "quiet" }),
  ];
  fill(
    root,
    pageHeader(
      saved ? "Edit drill" : "New drill",
      button("Save and run", async () => askToRun(await save())),
      button("Save", saveAndLeave, { kind: "primary" }),
    ),
    h(
      "div",
      { class: "columns" },
      card("Targets", pad, h("div", { class: "reflex-pair" }, settings)),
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

/**
 * No target comes twice running, since after a miss its LED would just stay on.
 * @param {number} count
 * @param {number} size The board's.
 * @param {number} fromMs
 * @param {number} toMs
 * @returns {Step[]}
 */
function randomSteps(count, size, fromMs, toMs) {
  const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
  let target = below(size);
  return Array.from({ length: count }, () => {
    target = (target + 1 + below(size - 1)) % size;
    const extraMs = 10 * below(Math.floor(Math.abs(toMs - fromMs) / 10) + 1);
    return { target, interval_ms: Math.min(fromMs, toMs) + extraMs };
  });
}
