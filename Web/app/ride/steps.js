// A workout's step in words.

import { formatClock, formatNumber, isKnown } from "../lib/format.js";

/** @typedef {import("../lib/profile.js").Step} Step */

/**
 * @param {number | undefined} start
 * @param {number | undefined} end
 * @param {string} joiner
 */
export function span(start, end, joiner) {
  const [first, last] = [formatNumber(start), formatNumber(end ?? start)];
  return first === last ? first : first + joiner + last;
}

/**
 * Like `5:00 at 250 W`.
 * @param {Step} step
 */
export function describeStep(step) {
  const length = isKnown(step.distance_m)
    ? formatNumber(step.distance_m, 0, "m")
    : isKnown(step.duration_s) && formatClock(step.duration_s);
  const share = step.start_max_heart_rate_fraction ?? step.start_threshold_heart_rate_fraction;
  const target = [
    isKnown(step.start_pace_s_per_500m) && `${formatClock(step.start_pace_s_per_500m)} /500 m`,
    isKnown(step.start_w) && `${span(step.start_w, step.end_w, " → ")} W`,
    isKnown(step.start_bpm) && `${span(step.start_bpm, step.end_bpm, " → ")} bpm`,
    isKnown(share) && `${formatNumber(share * 100, 0, "%")} heart rate`,
  ].find(Boolean);
  return `${length || "Open step"} ${target ? `at ${target}` : "at your own pace"}`;
}

/**
 * Like `5 minutes at 250 watts`.
 * @param {Step} step
 */
export function spokenStep(step) {
  /** @type {(count: number, unit: string) => string} */
  const counted = (count, unit) => (count ? `${count} ${unit}${count === 1 ? "" : "s"} ` : "");
  return describeStep(step)
    .replace(/(?:(\d+):)?(\d+):(\d\d) /g, (_, hours, minutes, seconds) => {
      return counted(+hours, "hour") + counted(+minutes, "minute") + counted(+seconds, "second");
    })
    .replace("→", "to")
    .replace("/500", "per 500")
    .replace(/ W$/, " watts")
    .replace(/ m\b/g, " metres");
}
