// An activity in words.

import { formatDate, formatDateTime, formatDuration, formatNumber, isKnown } from "../lib/format.js";
import { capitalised, sportOf } from "../lib/sports.js";
import { zoneNumbered } from "../lib/zones.js";

/** @type {[fromHour: number, name: string][]} */
const partsOfDay = [[22, "Night"], [18, "Evening"], [12, "Afternoon"], [4, "Morning"], [0, "Night"]];

/**
 * One with no name is called like `Evening ride`. What was typed in has a day, but no true time.
 * @param {{ name?: string, sport: string, start?: string, origin?: string }} activity
 */
export function activityTitle({ name, sport, start, origin }) {
  if (name) return name;
  const { noun, name: sportName } = sportOf(sport);
  const kind = sport === "generic" ? "activity" : noun === "session" ? sportName.toLowerCase() : noun;
  const part = start && origin !== "typed" && partsOfDay.find(([hour]) => new Date(start).getHours() >= hour);
  return part ? `${part[1]} ${kind}` : capitalised(kind);
}

/**
 * What each lap was, where they divide into work and rest.
 * @param {Pick<Api.ActivityPart, "is_work" | "round">[]} laps
 */
export function lapNames(laps) {
  const works = laps.map((lap) => Boolean(lap.is_work));
  const [opening, closing] = laps.some((lap) => lap.round) ? ["Get ready", "Recover"] : ["Warm-up", "Cool-down"];
  return laps.map(({ round }, index) => {
    if (works[index]) return round ? `Round ${round}` : "Work";
    return index < works.indexOf(true) ? opening : index > works.lastIndexOf(true) ? closing : "Rest";
  });
}

/** @param {Api.JudgedActivity} activity */
export function activityTime({ start, day }) {
  return start ? formatDateTime(start) : `Date unknown, added ${formatDate(day)}`;
}

/** What a load is worked out from, by its kind. */
export const loadSources = { power: "from power", heart_rate: "from heart rate", effort: "from perceived effort" };

/**
 * Where a recording came from, to tell it from another of the same ride.
 * @param {{ origin: string, original_name?: string }} activity
 */
export function recordingSource({ origin, original_name: file }) {
  if (origin === "typed") return "Typed in";
  return origin === "imported" ? `Imported${file ? ` from ${file}` : ""}` : "Recorded by Watthouse";
}

/**
 * What a recording holds, like `power and heart rate`.
 * @param {Api.JudgedActivity} activity
 */
export function recordingContents(activity) {
  const parts = [
    activity.max_power_w && "power",
    activity.average_heart_rate_bpm && "heart rate",
    activity.average_cadence_rpm && "cadence",
    activity.ascent_m && "heights",
  ];
  return activity.totals_only ? "totals only" : listed(parts.flatMap((part) => part || [])) || "time only";
}

/**
 * Like `a, b and c`.
 * @param {string[]} items
 */
export function listed(items) {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

/**
 * How it went, in one sentence.
 * @param {Api.ActivityDetails} activity
 */
export function verdict({ planned, zone, sport, distributions, moving_s: seconds, load_kind: kind }) {
  if (isKnown(planned?.done_percent) && planned) {
    const done = planned.done_percent >= 98 ? "Workout complete" : `You did ${formatNumber(planned.done_percent, 0, "%")} of the workout`;
    const held = planned.on_target_percent;
    return isKnown(held) ? `${done}, on target ${formatNumber(held, 0, "%")} of the time.` : `${done}.`;
  }
  const { noun } = sportOf(sport);
  if (!zone) return `${withArticle(noun)} of ${formatDuration(seconds)}.`;
  const name = zoneNumbered(zone).name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  const opening = withArticle(`${name} ${noun.endsWith("session") ? "session" : noun}`);
  const times = (kind === "power" ? distributions.power : distributions.heart_rate)?.zones?.map((each) => each.duration_s);
  if (!times) return `${opening} of ${formatDuration(seconds)}.`;
  const sum = (/** @type {number[]} */ parts) => parts.reduce((total, part) => total + part, 0);
  if (zone <= 2) return `${opening}, ${formatNumber((100 * sum(times.slice(0, 2))) / sum(times), 0, "%")} of it easy.`;
  return `${opening}, with ${formatDuration(sum(times.slice(zone - 1)))} in zone ${zone}${zone < times.length ? " or above" : ""}.`;
}

/** @param {string} words */
function withArticle(words) {
  return `${/^[aeiou]/.test(words) ? "An" : "A"} ${words}`;
}
