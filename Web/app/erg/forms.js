// The dialogs for a piece or a pace that is not among those offered. Each part is a number in a field of its own.

import { formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { paceUnit } from "../lib/pace.js";
import { field, segmented } from "../lib/ui.js";

/** @typedef {import("./pieces.js").Piece} Piece */

/**
 * @param {string} label
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function amountField(label, value, min, max, step = 1) {
  const input = h("input", { type: "number", inputmode: step < 1 ? "decimal" : "numeric", required: true, min, max, step, value });
  input.addEventListener("focus", () => input.select());
  return { element: field(label, input), read: () => input.valueAsNumber };
}

/**
 * @param {[minutes: string, seconds: string]} labels
 * @param {number} seconds
 * @param {number} mostMinutes
 */
function timeFields(labels, seconds, mostMinutes, step = 1) {
  const parts = [
    amountField(labels[0], Math.floor(seconds / 60), 0, mostMinutes),
    amountField(labels[1], Number((seconds % 60).toFixed(1)), 0, 60 - step, step),
  ];
  return { element: h("div", { class: "pairs" }, parts.map((part) => part.element)), read: () => parts[0].read() * 60 + parts[1].read() };
}

/**
 * Asks for a piece, and stays open if `start` throws.
 * @param {import("./pieces.js").Kind} kind
 * @param {Piece} last Fills the fields.
 * @param {(piece: Piece) => Promise<unknown>} start
 */
export function askForPiece(kind, last, start) {
  /** @type {Record<string, { key: string, element: HTMLElement, read: () => number }>} */
  const goals = {
    distance: { key: "distance_m", ...amountField("Metres", last.distance_m ?? 500, 100, 999999) },
    time: { key: "duration_s", ...timeFields(["Minutes", "Seconds"], last.duration_s ?? 60, 599) },
    calories: { key: "energy_kcal", ...amountField("Calories", last.energy_kcal ?? 20, 5, 9999) },
  };
  const lastGoal = last.distance_m ? "distance" : last.duration_s ? "time" : "calories";
  let goal = goals[lastGoal];
  const length = h("div", null, goal.element);
  const [count, rest] = [amountField("How many", last.count ?? 4, 2, 50), timeFields(["Rest, minutes", "Rest, seconds"], last.rest_s ?? 60, 9)];
  /** @type {[string, string][]} */
  const lengths = [["distance", "Distance"], ["time", "Time"], ["calories", "Calories"]];
  const chooser = segmented("Each interval", lengths, lastGoal, (key) => fill(length, (goal = goals[key]).element));
  const isIntervals = kind === "intervals";
  const submit = () => {
    if (goal === goals.time && goal.read() < 20) throw new Error("a monitor needs at least 20 seconds");
    return start({ [goal.key]: goal.read(), ...(isIntervals ? { count: count.read(), rest_s: rest.read() } : {}) });
  };
  const title = { distance: "A distance", time: "A time", calories: "Calories", intervals: "Intervals" }[kind];
  return formDialog(title, isIntervals ? [count.element, chooser, length, rest.element] : length, submit, { label: "Start" });
}

/**
 * @param {number} seconds Fills the fields.
 * @param {number | undefined} paceMetres
 * @returns {Promise<number | undefined>}
 */
export async function askForPace(seconds, paceMetres) {
  const pace = timeFields(["Minutes", "Seconds"], seconds, 9, 0.1);
  const check = () => {
    if (pace.read() < 60) throw new Error("no one holds a pace under 1:00: give a slower one");
  };
  return (await formDialog(`Target pace ${paceUnit(paceMetres)}`, pace.element, check, { label: "Set" })) ? pace.read() : undefined;
}
