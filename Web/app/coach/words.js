// What the coach's pages say of days and weeks, and the sums behind it.

import { formatDay } from "../lib/days.js";
import { formatDuration, formatNumber, isKnown } from "../lib/format.js";

/** @typedef {Api.CoachDay} Day */

export const phases = { base: "Base", build: "Build", easy: "Easy week", taper: "Taper" };

const choices = { skipped: "Skipped", ill: "Off ill", away: "Away", pinned: "Pinned", moved: "Moved", scheduled: "From intervals.icu" };

/** @param {string} day Gives words like `Tue 4 Mar`. */
export const shortDate = (day) => formatDay(day, { weekday: "short", day: "numeric", month: "short" });

/** @param {Day} day What the athlete settled for it, if anything. */
export function choiceWords({ choice, moved_from, moved_to }) {
  if (moved_to) return `Moved to ${shortDate(moved_to)}`;
  return moved_from ? choices.moved : choice && choices[choice];
}

/** @param {Day} day */
export function dayTitle(day) {
  return day.is_done ? "Done for today" : day.name ?? choiceWords(day) ?? "Rest";
}

/** @param {{ duration_s?: number, load?: number }} session */
export function lengthAndLoad({ duration_s, load }) {
  return isKnown(duration_s) && `${formatDuration(duration_s)} · load ${formatNumber(load)}`;
}

/**
 * What was done on a day, and what is still to do.
 * @param {Day} day
 * @param {"load" | "duration_s"} figure
 */
export function amounts(day, figure) {
  const done = (day.done ?? []).reduce((sum, session) => sum + session[figure], 0);
  // A past day has no expected fitness.
  return { done, coming: isKnown(day.fitness) ? day[figure] ?? 0 : 0 };
}

/**
 * @param {Day[]} days
 * @param {"load" | "duration_s"} figure
 * @param {("done" | "coming")[]} parts
 */
export function total(days, figure, parts = ["done", "coming"]) {
  return days.flatMap((day) => parts.map((part) => amounts(day, figure)[part])).reduce((sum, value) => sum + value, 0);
}

/** @param {Day[]} days The training of a week, done and to come, or why it has none. */
export function weekSummary(days) {
  const duration_s = total(days, "duration_s");
  if (duration_s > 0) return lengthAndLoad({ duration_s, load: total(days, "load") });
  const causes = ["ill", "away"].filter((cause) => days.some((day) => day.choice === cause));
  return causes.length > 0 ? `No training: you are ${causes.join(" or ")}` : "No training";
}

/** @param {Day[]} days How much of this week is done. */
export function weekSoFar(days) {
  const [done, all] = [total(days, "duration_s", ["done"]), total(days, "duration_s")];
  if (all === 0) return days.some((day) => day.choice) ? weekSummary(days) : "Nothing yet";
  if (done === 0) return `${formatDuration(all)} to come`;
  return `${formatDuration(done)}${all > done ? ` of ${formatDuration(all)}` : ""} · load ${total(days, "load", ["done"])}`;
}

/**
 * Each day that is not as it was. Days of one illness or trip make one change.
 * @param {Day[]} days
 * @returns {{ day: string, now: string, was: string }[]}
 */
export function changedDays(days) {
  /** @type {Day[][]} */
  const runs = [];
  days.forEach((day, index) => {
    const goesOn = (day.choice === "ill" || day.choice === "away") && day.choice === days[index - 1]?.choice;
    if (goesOn) runs[runs.length - 1].push(day);
    else runs.push([day]);
  });
  return runs.flatMap((run) => {
    const [first, last, lost] = [run[0], run[run.length - 1], run.flatMap((day) => day.was ?? [])];
    if (lost.length === 0) return [];
    const title = first.choice === "moved" || first.choice === "skipped" ? "Rest" : dayTitle(first);
    const now = run.length > 1 ? `${title} until ${shortDate(last.day)}` : title;
    return [{ day: first.day, now, was: lost.length > 1 ? `${lost.length} workouts` : lost[0] === "Rest" ? "rest" : lost[0] }];
  });
}
