// What the month, the year and the search share.

import { activityBadges, shapePicture, zoneStyle } from "../activity/labels.js";
import { activityTime, activityTitle } from "../activity/words.js";
import { isErgPiece, resultFacts } from "../erg/words.js";
import { formatTotalDistance } from "../lib/areas.js";
import { h } from "../lib/dom.js";
import { formatDuration, formatHeight, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { sportOf } from "../lib/sports.js";
import { button, knownStats, segmented } from "../lib/ui.js";

/** @typedef {(changes: Partial<import("./view.js").View>) => void} Go */

/** @param {Pick<Api.PeriodSummary, "count" | "moving_s" | "distance_m" | "ascent_m" | "load">} totals */
export function totalsRow({ count, moving_s: seconds, distance_m: metres, ascent_m: ascent, load }) {
  const row = knownStats([
    ["Time", seconds, formatDuration],
    ["Activities", count, formatNumber],
    ["Load", load, formatNumber],
    ["Distance", metres || undefined, formatTotalDistance],
    ["Ascent", ascent || undefined, formatHeight],
  ]);
  row.classList.add("totals");
  return row;
}

/**
 * The controls over a month or a year.
 * @param {"Month" | "Year"} unit
 * @param {import("../lib/dom.js").Child} title
 * @param {(count: number) => void} step
 * @param {Go} go
 */
export function periodBar(unit, title, step, go) {
  const [back, next] = [
    button(`${unit} before`, () => step(-1), { icon: "back", iconOnly: true }),
    button(`${unit} after`, () => step(1), { icon: "next", iconOnly: true }),
  ];
  /** @type {[string, string][]} */
  const units = [["Month", "Month"], ["Year", "Year"]];
  const chooser = segmented("View", units, unit, (value) => go({ isYear: value === "Year" }));
  return h("div", { class: "period-bar" }, h("h2", null, title), h("div", { class: "row" }, chooser, back, next));
}

/** @param {Api.JudgedActivity} activity */
export function activityRow(activity) {
  const { id, moving_s: seconds, distance_m: metres, average_power_w: watts, average_heart_rate_bpm: bpm, load } = activity;
  const sport = sportOf(activity.sport);
  const figures = isErgPiece(activity) ? resultFacts(activity) : [
    formatDuration(seconds),
    metres && sport.formatDistance(metres),
    watts ? formatNumber(watts, 0, "W") : bpm && formatNumber(bpm, 0, "bpm"),
  ];
  const title = h("div", { class: "row" }, h("b", { class: "truncate" }, activityTitle(activity)), activityBadges(activity));
  return h(
    "a",
    { class: "activity-row", href: `#/activities/${id}`, style: zoneStyle(activity) },
    h("div", { class: "activity-picture" }, shapePicture(activity) ?? icon(sport.icon)),
    h(
      "div",
      { class: "grow" },
      h("div", null, title, h("small", null, [activityTime(activity), !isErgPiece(activity) && activity.zone_name].filter(Boolean).join(" · "))),
      h("span", { class: "muted" }, figures.filter(Boolean).join(" · ")),
    ),
    h("div", { class: "activity-load" }, isKnown(load) && [h("b", null, formatNumber(load)), h("small", null, "load")]),
  );
}
