// A ride of a workout against its plan, and against the last ride of that workout.

import { h } from "../lib/dom.js";
import { formatChange, formatClock, formatDate, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { card, cardWithControls, table } from "../lib/ui.js";

/** @typedef {Api.ActivityDetails} Activity */

/** @param {Activity} activity */
export function plannedCard({ planned, moving_s: seconds, load, work_kj: work }) {
  if (!planned?.duration_s) return false;
  /** @type {(label: string, done: number | undefined, goal: number | undefined, format: (value: number) => string) => HTMLElement | false} */
  const row = (label, done, goal, format) =>
    isKnown(done) && isKnown(goal) && goal > 0 && meter(label, format(done), ` of ${format(goal)}`, done / goal);
  const held = planned.on_target_percent;
  const rows = [
    row("Time", seconds, planned.duration_s, formatClock),
    row("Load", load, planned.load, formatNumber),
    row("Work", work, planned.work_kj, inUnit("kJ")),
    isKnown(held) && meter("On target", formatNumber(held, 0, "%"), " of the time", held / 100),
  ];
  return card("Planned and done", h("ul", { class: "meters planned" }, rows));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} goal
 * @param {number} share
 */
function meter(label, value, goal, share) {
  const style = { "--share": `${Math.min(share, 1) * 100}%`, "--zone": `var(${share >= 0.9 ? "--zone-3" : "--zone-4"})` };
  return h("li", { style }, h("span", { class: "grow" }, label), h("span", null, h("b", null, value), h("small", null, goal)));
}

/** @param {Activity} activity */
export function lastTimeCard(activity) {
  const { last_time: last } = activity;
  if (!last) return false;
  /** @type {[label: string, now: number | undefined, then: number | undefined, unit: string, better: number][]} */
  const figures = [
    ["Weighted power", activity.weighted_power_w, last.weighted_power_w, "W", 1],
    ["Heart rate", activity.average_heart_rate_bpm, last.average_heart_rate_bpm, "bpm", 0],
    ["On target", activity.planned?.on_target_percent, last.on_target_percent, "%", 1],
    ["Load", activity.load, last.load, "", 0],
    ["Perceived effort", activity.perceived_effort, last.perceived_effort, "", 0],
  ];
  const rows = figures.flatMap(([label, now, then, unit, better]) => {
    if (!isKnown(now) || !isKnown(then)) return [];
    const change = Math.round(now) - Math.round(then);
    const mark = h("span", { class: change * better > 0 ? "gain" : "muted" }, formatChange(change));
    return [[label, formatNumber(then, 0, unit), h("b", null, formatNumber(now, 0, unit)), mark]];
  });
  const link = h("a", { class: "button quiet link", href: `#/activities/${last.id}` }, formatDate(last.day));
  return cardWithControls("Against last time", link, h("div", { class: "figure-table last-time" }, table(["", "Then", "Now", ""], rows)));
}
