// A workout's step in words.

import { counted, formatChange, formatClock, formatNumber, isKnown } from "./format.js";
import { formatMetres, formatTenths, paceAt, paceUnit } from "./pace.js";

/** @typedef {import("./steps.js").Step} Step */

/**
 * Like `90–100`, or `90` if both ends are the same.
 * @param {number | undefined} start
 * @param {number | undefined} end
 * @param {string} joiner
 */
export function formatRange(start, end, joiner) {
  const [first, last] = [formatNumber(start), formatNumber(end ?? start)];
  return first === last ? first : first + joiner + last;
}

/**
 * The step with its share of FTP also in watts.
 * @param {Step} step
 * @param {number} ftpW
 * @returns {Step}
 */
export function inWatts(step, ftpW) {
  const { start_fraction: start, end_fraction: end = start } = step;
  return isKnown(start) && isKnown(end) ? { ...step, start_w: start * ftpW, end_w: end * ftpW } : step;
}

/**
 * The step with its share of the threshold heart rate also in beats a minute.
 * @param {Step} step
 * @param {number} [thresholdBpm]
 * @returns {Step}
 */
export function inBeats(step, thresholdBpm) {
  const { start_threshold_heart_rate_fraction: start, end_threshold_heart_rate_fraction: end = start } = step;
  return isKnown(start) && isKnown(end) && thresholdBpm ? { ...step, start_bpm: start * thresholdBpm, end_bpm: end * thresholdBpm } : step;
}

/**
 * The step with a steady power also as a rower's pace.
 * @param {Step} step
 * @returns {Step}
 */
export function inPace(step) {
  const { start_w: watts, end_w: end = watts, start_pace_s_per_500m: pace } = step;
  const isSteady = watts && watts === end && !isKnown(step.start_two_k_offset_s);
  return isSteady ? { ...step, start_pace_s_per_500m: pace ?? Math.round(paceAt(watts)) } : step;
}

/** @param {Step} step */
export function stepLength({ distance_m: metres, duration_s: seconds, energy_kcal: calories }) {
  if (isKnown(metres)) return formatMetres(metres);
  if (isKnown(calories)) return formatNumber(calories, 0, "kcal");
  return isKnown(seconds) ? formatClock(seconds) : "Open step";
}

/**
 * Like `250 W`, `100 → 140 W` or `135 bpm`. Undefined if it has no target.
 * @param {Step} step
 */
export function stepTarget(step) {
  const [ofMaximum, ofThreshold] = [step.start_max_heart_rate_fraction, step.start_threshold_heart_rate_fraction];
  const [pace, offset] = [step.start_pace_s_per_500m ?? step.start_pace_s_per_1000m, step.start_two_k_offset_s];
  if (isKnown(pace)) return `${formatTenths(pace).replace(/\.0$/, "")} ${paceUnit(step.start_pace_s_per_500m ? 500 : 1000)}`;
  if (isKnown(offset) && step.start_w) return `${formatClock(paceAt(step.start_w))} pace`;
  if (isKnown(offset)) return offset ? `2k pace ${formatChange(offset, offset % 1 ? 1 : 0, "s")}` : "2k pace";
  if (isKnown(step.start_w)) return `${formatRange(step.start_w, step.end_w, " → ")} W`;
  if (isKnown(step.low_bpm)) return `${formatRange(step.low_bpm, step.high_bpm, "–")} bpm`;
  if (isKnown(step.start_bpm)) return `${formatRange(step.start_bpm, step.end_bpm, " → ")} bpm`;
  if (isKnown(ofMaximum)) return `${formatNumber(ofMaximum * 100, 0, "%")} of maximum heart rate`;
  if (isKnown(ofThreshold)) return `${formatNumber(ofThreshold * 100, 0, "%")} of threshold heart rate`;
  return undefined;
}

/**
 * Like `90–100 rpm`. Undefined if it asks for none.
 * @param {Step} step
 * @param {string} sport
 */
export function stepCadence({ cadence_low_rpm: low, cadence_high_rpm: high }, sport) {
  return isKnown(low) ? `${formatRange(low, high, "–")} ${sport === "rowing" ? "spm" : "rpm"}` : undefined;
}

/**
 * Like `5:00 at 250 W, 90–100 rpm`.
 * @param {Step} step
 * @param {string} sport
 */
export function describeStep(step, sport) {
  const [target, cadence] = [stepTarget(step), stepCadence(step, sport)];
  const effort = target ? `at ${target}` : step.role === "rest" ? "rest" : "at your own pace";
  return `${stepLength(step)} ${effort}${cadence ? `, ${cadence}` : ""}`;
}

/**
 * Like `5 minutes at 250 watts`.
 * @param {Step} step
 * @param {string} sport
 */
export function spokenStep(step, sport) {
  /** @type {(count: number, unit: string) => string} */
  const part = (count, unit) => (count ? `${counted(count, unit)} ` : "");
  return describeStep(step, sport)
    .replace(/(?:(\d+):)?(\d+):(\d\d(?:\.\d)?) /g, (_, hours, minutes, seconds) => {
      return part(+hours, "hour") + part(+minutes, "minute") + part(+seconds, "second");
    })
    .replace(/ → |–/g, " to ")
    .replace(/\/(\d+)m/, "per $1 m")
    .replace(" kcal ", " calories ")
    .replace(/ W\b/, " watts")
    .replace(" spm", " strokes a minute")
    .replace(/ m\b/g, " metres");
}
