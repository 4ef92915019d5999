// What the erg's two large panels say.

import { formatClock, formatNumber, isKnown } from "../../lib/format.js";
import { formatMetres, formatTenths, goalName, grouped, paceUnit } from "../../lib/pace.js";

/** @typedef {Api.ErgStatus} Erg */
/** @typedef {{ caption: string, detail: string, value: string, unit: string }} Face */

/**
 * The pace, or in a rest the time until the next interval.
 * @param {Erg} erg
 * @param {Api.Discipline} discipline
 * @returns {Face}
 */
export function paceFace(erg, { pace_distance_m: paceMetres }) {
  if (erg.resting) {
    const { rest_remaining_s: seconds } = erg;
    return { caption: "Rest", detail: "", value: isKnown(seconds) ? formatClock(Math.ceil(seconds)) : "Rest", unit: "" };
  }
  const detail = isKnown(erg.target_pace_s) ? `Target ${erg.is_target_guessed ? "≈ " : ""}${formatTenths(erg.target_pace_s)}` : "";
  return { caption: `Pace ${paceUnit(paceMetres)}`, detail, value: formatClock(erg.pace_s), unit: "" };
}

/**
 * What is left of the piece or the interval, or in a rest the interval just done.
 * @param {Erg} erg
 * @param {Erg["goal"]} [formerGoal] Of the interval just done, since a rest has none.
 * @returns {Face & { done?: number }}
 */
export function progressFace({ resting, splits, goal, remaining, interval, interval_count: count, distance_m: metres, time_s: seconds }, formerGoal) {
  const last = splits[splits.length - 1];
  if (resting && last) {
    const caption = `Interval ${last.number}${count ? ` of ${count}` : ""} done`;
    const isTimed = isKnown(formerGoal?.duration_s);
    const face = isTimed ? { value: grouped(last.distance_m), unit: "m" } : { value: formatTenths(last.duration_s), unit: "" };
    return { ...face, caption, detail: isTimed ? formatClock(last.duration_s) : formatMetres(last.distance_m) };
  }
  const place = interval && count && count > 1 ? `Interval ${interval} of ${count}` : "";
  if (!goal || !remaining) return { caption: place || "Distance", detail: formatClock(Math.floor(seconds)), value: grouped(metres), unit: "m" };
  const words = { caption: place || "To go", detail: place ? goalName(goal) : `of ${goalName(goal)}` };
  const doneOf = (/** @type {keyof typeof goal} */ key) => 1 - (remaining[key] ?? NaN) / (goal[key] ?? NaN);
  if (isKnown(remaining.distance_m)) return { ...words, value: grouped(Math.ceil(remaining.distance_m)), unit: "m", done: doneOf("distance_m") };
  if (isKnown(remaining.duration_s)) return { ...words, value: formatClock(Math.ceil(remaining.duration_s)), unit: "", done: doneOf("duration_s") };
  return { ...words, value: formatNumber(remaining.energy_kcal), unit: "kcal", done: doneOf("energy_kcal") };
}

/**
 * The gap in metres, then in seconds.
 * @param {Api.ErgRaceStanding} race
 */
export function gapText({ gap_m: metres, gap_s: seconds }) {
  if (Math.abs(metres) < 0.5) return ["Level", ""];
  return [`${formatMetres(Math.abs(metres))} ${metres > 0 ? "ahead" : "behind"}`, formatNumber(Math.abs(seconds), 1, "s")];
}
