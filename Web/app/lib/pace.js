// Times, paces and distances as an erg's monitor writes them.

import { counted, dash, formatClock, isKnown } from "./format.js";

/** @typedef {import("./format.js").Maybe} Maybe */

/**
 * Like `1:45.6` or `1:02:03.4`.
 * @param {Maybe} seconds
 */
export function formatTenths(seconds) {
  if (!isKnown(seconds)) return dash;
  const tenths = Math.round(seconds * 10);
  return `${formatClock(Math.floor(tenths / 10))}.${tenths % 10}`;
}

/**
 * Like `2,000`.
 * @param {Maybe} value
 */
export const grouped = (value) => (isKnown(value) ? Math.round(value).toLocaleString("en") : dash);

/**
 * Like `2,000 m`.
 * @param {Maybe} metres
 */
export const formatMetres = (metres) => (isKnown(metres) ? `${grouped(metres)} m` : dash);

/**
 * Like `/500m`.
 * @param {number} [metres] That a pace is the time of.
 */
export const paceUnit = (metres = 500) => `/${metres}m`;

/**
 * Like `1:45.6 /500m`.
 * @param {Maybe} seconds
 * @param {number} [metres]
 */
export const formatPace = (seconds, metres) => (isKnown(seconds) ? `${formatTenths(seconds)} ${paceUnit(metres)}` : dash);

/**
 * The pace that a monitor shows at this power: for 500 m on a rower or a SkiErg, and for 1,000 m on a BikeErg.
 * @param {number} watts
 */
export const paceAt = (watts) => 500 * Math.cbrt(2.8 / watts);

/**
 * Like `2,000 m`, `30 minutes`, `1:30` or `50 kcal`.
 * @param {Api.ErgLength} goal
 */
export function goalName({ distance_m: metres, duration_s: seconds, energy_kcal: calories }) {
  if (isKnown(metres)) return formatMetres(metres);
  if (isKnown(seconds)) return seconds % 60 === 0 ? counted(seconds / 60, "minute") : formatClock(seconds);
  return `${grouped(calories)} kcal`;
}

/**
 * What a piece is judged by: the time for a distance, and the distance for a time.
 * @param {Api.ErgResult} best
 */
export function resultText({ goal, duration_s: seconds, distance_m: metres }) {
  return isKnown(goal.duration_s) ? formatMetres(metres) : formatTenths(seconds);
}
