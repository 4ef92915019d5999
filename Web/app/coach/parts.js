// The words and the small blocks that the coach's pages share.

import { api } from "../lib/api.js";
import { leadingArea } from "../lib/areas.js";
import { unlockSound } from "../lib/audio.js";
import { formatDay } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatDuration, formatNumber, isKnown } from "../lib/format.js";
import { startRide, strapSport } from "../start/start.js";

/** @typedef {Api.CoachDay} Day */
/** @typedef {NonNullable<Day["zone"]>} ZoneId */

/** @type {Record<ZoneId, { name: string, color: string }>} */
export const zones = {
  recovery: { name: "Recovery", color: "var(--zone-1)" },
  endurance: { name: "Endurance", color: "var(--zone-2)" },
  tempo: { name: "Tempo", color: "var(--zone-3)" },
  sweet_spot: { name: "Sweet spot", color: "var(--zone-sweet-spot)" },
  threshold: { name: "Threshold", color: "var(--zone-4)" },
  vo2: { name: "VO2 max", color: "var(--zone-5)" },
  anaerobic: { name: "Anaerobic", color: "var(--zone-6)" },
  test: { name: "Test", color: "var(--zone-7)" },
};

export const phases = { base: "Base", build: "Build", easy: "Easy week", taper: "Taper" };

export const choices = { skipped: "Skipped", ill: "Ill", away: "Away", pinned: "Pinned", scheduled: "From intervals.icu" };

/** @param {string} day Gives words like `Tue 4 Mar`. */
export const shortDate = (day) => formatDay(day, { weekday: "short", day: "numeric", month: "short" });

/** @param {Day} day */
export function dayTitle({ name, is_done, choice }) {
  if (is_done) return "Done for today";
  return name ?? (choice ? choices[choice] : "Rest");
}

/** @param {{ duration_s?: number, load?: number }} session */
export function lengthAndLoad({ duration_s, load }) {
  return isKnown(duration_s) && `${formatDuration(duration_s)} · load ${formatNumber(load)}`;
}

/** @param {Day} day */
export function zoneBadge({ zone, level }) {
  if (!zone) return false;
  const words = zones[zone].name + (isKnown(level) ? ` · level ${formatNumber(level, 1)}` : "");
  return h("span", { class: "badge swatch", style: { "--swatch": zones[zone].color } }, words);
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

/** @param {Day} day Links to what was done on it. */
export function doneList({ done = [] }) {
  const rows = done.map((session) =>
    h("a", { href: `#/activities/${session.activity_id}` }, h("h3", { class: "grow truncate" }, session.name), h("small", null, lengthAndLoad(session))),
  );
  return rows.length > 0 && h("div", { class: "list" }, rows);
}

/** @param {Day} day */
export async function startDay({ workout_id, route_id, event_id }) {
  if (isKnown(route_id)) return startRide({ course: { kind: "route", route_id } });
  unlockSound();
  const added = isKnown(event_id) ? await api.post("/api/intervals/week/{event_id}", {}, { event_id }) : undefined;
  const { id, sport, is_by_heart_rate } = await api.get("/api/workouts/{id}", { id: added?.workout_id ?? workout_id ?? "" });
  if (is_by_heart_rate && leadingArea().id === "heart_rate") return startRide({ workout_id: id, sport: strapSport() });
  return startRide({ workout_id: id }, sport === "rowing" ? "rower" : undefined);
}

/** @param {Api.TodayReport["levels"]} levels */
export function levelMeters(levels) {
  const rows = levels.map(({ zone, level }) => {
    const style = { "--zone": zones[zone].color, "--share": `${level * 10}%` };
    return h("li", { style }, h("span", { class: "grow" }, zones[zone].name), h("b", null, formatNumber(level, 1)));
  });
  return h("ul", { class: "meters", "aria-label": "Your levels" }, rows);
}
