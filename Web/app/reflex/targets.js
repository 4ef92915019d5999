// The board's targets: their names, sides and colours, and the form that changes them.

import { api } from "../lib/api.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { bareSelect, button, field, select } from "../lib/ui.js";

/** The LEDs in target order, as docs/reflex-board.md wires them. A larger board repeats them. */
const colours = ["Red", "Green", "Blue", "Yellow", "White", "Orange"];

/** The key for each target. */
export const targetKeys = [..."1234567890qwerty"];

/** @type {Api.TargetNamesTarget[]} */
let targets = [];

/** Await it before drawing any target. */
export async function loadTargets() {
  targets = (await api.get("/api/reflex/targets")).targets;
}

export const hasSides = () => targets.some((target) => target.side);

/** @param {number} target */
export function targetName(target) {
  const lap = Math.floor(target / colours.length);
  return targets[target]?.name ?? colours[target % colours.length] + (lap ? ` ${lap + 1}` : "");
}

/**
 * The class that gives an element its target's colour.
 * @param {number} target
 */
export const ledClass = (target) => `led-${target % colours.length}`;

/** @param {number} target */
const dot = (target) => h("i", { class: `reflex-dot ${ledClass(target)}` });

/** @param {number} target */
export const targetLabel = (target) => h("span", { class: "reflex-label" }, dot(target), targetName(target));

/**
 * The gym's number of targets, or more if the plan needs them.
 * @param {Partial<Api.DrillPlan>} plan
 */
export function boardSize({ steps = [], targets: named = [], combinations = [] }) {
  const used = [...steps.map((step) => step.target), ...named, ...combinations.flat()];
  return Math.max(targets.length, ...used.map((target) => target + 1));
}

/**
 * A button for each target, coloured like its LED and on its side of the board.
 * @param {number} count
 * @param {(target: number) => import("../lib/dom.js").Attributes} attributes
 */
export function targetPad(count, attributes) {
  const sides = targetKeys.slice(0, count).map((_, target) => targets[target]?.side ?? "middle");
  const columns = ["left", "middle", "right"].filter((side) => sides.some((each) => each === side));
  const isSided = columns.length > 1 && count <= 9;
  const buttons = sides.map((side, target) => {
    const style = { gridColumn: isSided ? String(columns.indexOf(side) + 1) : undefined };
    const own = { type: "button", class: ledClass(target), "aria-label": targetName(target), style };
    return h("button", { ...own, ...attributes(target) }, targetName(target), h("kbd", null, targetKeys[target]));
  });
  const across = isSided ? columns.length : Math.ceil(Math.sqrt(count));
  return h("div", { class: "reflex-pad", style: { "--across": String(across) } }, buttons);
}

/** Resolves to whether they were changed. */
export function askForTargets() {
  const list = h("div", { class: "stack" });
  /** @type {{ name: HTMLInputElement, side: HTMLSelectElement }[]} */
  let rows = [];
  const read = () =>
    rows.map(({ name, side }) => ({ name: name.value, side: /** @type {"left" | "right" | undefined} */ (side.value || undefined) }));

  /** @param {Api.TargetNamesTarget[]} wanted */
  function draw(wanted) {
    rows = Array.from({ length: Number(size.value) }, (_, target) => ({
      name: h("input", { value: wanted[target]?.name ?? targetName(target), maxlength: 30, "aria-label": `Name of target ${target + 1}` }),
      side: bareSelect(`Side of target ${target + 1}`, [["", "Middle"], ["left", "Left"], ["right", "Right"]], wanted[target]?.side ?? ""),
    }));
    fill(list, rows.map(({ name, side }, target) => h("div", { class: "reflex-target-row" }, dot(target), name, side)));
  }

  function suggest() {
    const places = ["head", "body", "hook"];
    draw(places.flatMap((place) => [{ name: `Left ${place}`, side: "left" }, { name: `Right ${place}`, side: "right" }]));
  }

  const size = select(targetKeys.map((_, n) => [`${n + 1}`, `${n + 1}`]), String(targets.length), () => draw(read()));
  draw(targets);
  const top = h("div", { class: "pairs" }, field("How many", size), button("Boxing names", suggest));
  const save = async () => (targets = (await api.put("/api/reflex/targets", { targets: read() })).targets);
  return formDialog("The board's targets", [top, list], save);
}
