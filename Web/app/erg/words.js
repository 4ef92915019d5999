// An erg's result in words.

import { formatClock, isKnown } from "../lib/format.js";
import { formatMetres, formatPace, formatTenths } from "../lib/pace.js";

/** @typedef {Pick<Api.JudgedActivity, "work_s" | "work_m" | "pace_s" | "pace_distance_m" | "splits">} Result */

/**
 * Whether an activity is told in an erg's terms. On a route or in a city it is told as a road is.
 * @param {Api.JudgedActivity} activity
 */
export const isErgPiece = ({ pace_s: pace, setting }) => isKnown(pace) && setting !== "virtual";

/**
 * Like `2,000 m in 7:02.4` or `4 × 1,000 m at 1:48.2 /500m`.
 * @param {Result} result
 */
export function resultLine({ work_s: seconds, work_m: metres, pace_s: pace, pace_distance_m: paceMetres, splits = [] }) {
  const intervals = splits.filter((split) => split.is_interval);
  if (intervals.length < 2) return `${formatMetres(metres)} in ${formatTenths(seconds)}`;
  const [first] = intervals;
  const isSame = (/** @type {"distance_m" | "duration_s"} */ key) => intervals.every((split) => split[key] === first[key]);
  const length = isSame("distance_m") ? `× ${formatMetres(first.distance_m)}` : isSame("duration_s") ? `× ${formatClock(first.duration_s)}` : "intervals";
  return `${intervals.length} ${length} at ${formatPace(pace, paceMetres)}`;
}

/**
 * For a row of a list: the distance, the time and the pace of the work.
 * @param {Result} result
 */
export const resultFacts = (result) => [formatMetres(result.work_m), formatTenths(result.work_s), formatPace(result.pace_s, result.pace_distance_m)];

/**
 * How a best compares with the one before it, like `2.4 s faster` or `35 m further`.
 * @param {Api.ErgResult} best
 * @param {Api.ErgResult} previous
 */
export function gainText(best, previous) {
  if (isKnown(best.goal.duration_s)) return `${formatMetres(best.distance_m - previous.distance_m)} further`;
  return `${(previous.duration_s - best.duration_s).toFixed(1)} s faster`;
}

/**
 * An estimate is never the fastest, and nor are the few strokes that are left over at the end of a row.
 * @param {Api.ErgSplitReport[]} splits
 */
export function fastestSplit(splits) {
  const usual = splits.map((split) => split.duration_s).sort((one, other) => one - other)[Math.floor(splits.length / 2)];
  const rivals = splits.filter((split) => !split.is_estimated && (split.is_interval || split.duration_s >= usual / 2));
  return rivals.sort((one, other) => (one.pace_s ?? Infinity) - (other.pace_s ?? Infinity))[0];
}
