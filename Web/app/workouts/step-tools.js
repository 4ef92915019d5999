// Buttons that do all that dragging does, for keyboards and for blocks too thin for a finger.

import { h, setText } from "../lib/dom.js";
import { button } from "../lib/ui.js";
import { duplicate, grainOf, insert, lengthOf, move, powerOf, remove, rewrite, withLength, withPower } from "./edits.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").StepLine} StepLine */
/** @typedef {import("./edits.js").Edit} Edit */

/** @type {[label: string, lines: string[]][]} */
const blocks = [
  ["Steady", ["- 10m 75%"]],
  ["Ramp", ["- 10m ramp 50-75%"]],
  ["Intervals", ["4x", "- 3m 110%", "- 3m 55%"]],
  ["No target", ["- 5m freeride"]],
];

/** @param {Draft} draft */
export function createBlockButtons(draft) {
  const buttons = blocks.map(([label, lines]) =>
    button(label, () => draft.change(insert(draft.text, draft.selected?.line, lines)), { icon: "plus" }),
  );
  return h("div", { class: "workout-blocks", role: "group", "aria-label": "Add a block" }, buttons);
}

/** @param {Draft} draft */
export function createStepTools(draft) {
  /**
   * @param {string} label
   * @param {import("../lib/icons.js").IconName} icon
   * @param {(step: StepLine) => Edit} edit
   */
  function tool(label, icon, edit) {
    const element = button(label, () => undefined, { icon, iconOnly: true });
    // Presses queue up, so that each works on what the one before it made.
    element.addEventListener("click", () => {
      queue = queue.then(async () => {
        await draft.settled;
        if (draft.selected) draft.change(edit(draft.selected));
      });
    });
    return /** @type {HTMLButtonElement} */ (element);
  }

  /** @param {number} sign */
  const resize = (sign) => (/** @type {StepLine} */ step) => {
    const length = lengthOf(step) ?? 0;
    return rewrite(draft.text, withLength(step, length + sign * grainOf(step, length + sign)));
  };
  /** @param {number} sign */
  const lift = (sign) => (/** @type {StepLine} */ step) => {
    const change = sign * ("start_w" in step ? 5 : 1);
    return rewrite(draft.text, withPower(step, change, change));
  };
  /** @param {number} sign */
  const shift = (sign) => (/** @type {StepLine} */ step) => {
    const lines = draft.preview?.lines ?? [];
    return move(draft.text, step.line, (lines[lines.indexOf(step) + sign] ?? step).line);
  };

  let queue = Promise.resolve();
  const [length, target] = [h("output"), h("output")];
  const sizers = [tool("Shorter", "minus", resize(-1)), tool("Longer", "plus", resize(1))];
  const lifters = [tool("Easier", "minus", lift(-1)), tool("Harder", "plus", lift(1))];
  const others = [
    tool("Move earlier", "back", shift(-1)),
    tool("Move later", "next", shift(1)),
    tool("Duplicate", "copy", ({ line }) => duplicate(draft.text, line)),
    tool("Remove", "trash", ({ line }) => remove(draft.text, line)),
  ];
  const element = h(
    "div",
    { class: "workout-tools", role: "group", "aria-label": "The selected step" },
    h("div", { class: "workout-stepper" }, sizers[0], length, sizers[1]),
    h("div", { class: "workout-stepper" }, lifters[0], target, lifters[1]),
    h("div", { class: "workout-actions" }, others),
  );

  /** @param {StepLine | undefined} step */
  function show(step) {
    setText(length, step ? step.parts.length || "open" : "Time");
    setText(target, step ? step.parts.target.replace("ramp ", "") || "rest" : "Power");
    for (const each of sizers) each.disabled = !step || lengthOf(step) === undefined;
    for (const each of lifters) each.disabled = !step || !powerOf(step);
    for (const each of others) each.disabled = !step;
  }

  draft.addEventListener("change", () => show(draft.selected));
  return { element, show };
}
