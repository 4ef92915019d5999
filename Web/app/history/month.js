// A month: its totals, its calendar with each week's totals, and its activities as a list.

import { shapePicture, zoneStyle } from "../activity/labels.js";
import { activityTitle } from "../activity/words.js";
import { api } from "../lib/api.js";
import { formatTotalDistance } from "../lib/areas.js";
import { addDays, addMonths, formatDay, lastDayOf } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatDuration, formatHours, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { sportOf } from "../lib/sports.js";
import { button, card } from "../lib/ui.js";
import { activityRow, periodBar, totalsRow } from "./parts.js";

/** @typedef {Api.ActivityCalendarWeek} Week */

const monthName = (/** @type {string} */ day) => formatDay(day, { month: "long", year: "numeric" });

/**
 * @param {string} month
 * @param {string} today
 * @param {import("./parts.js").Go} go
 */
export async function monthView(month, today, go) {
  const days = { from: `${month}-01`, to: lastDayOf(month) };
  const [{ weeks, earlier_day: earlier }, totals] = await Promise.all([api.get("/api/calendar", days), api.get("/api/period", days)]);
  const own = weeks.flatMap((week) => week.activities).filter(({ day }) => day.startsWith(month));
  const bar = periodBar("Month", monthName(days.from), (count) => go({ month: addMonths(month, count) }), go);
  const rows = own.length ? h("div", { class: "list" }, own.reverse().map(activityRow)) : h("p", { class: "muted" }, "Nothing in this month.");
  const leftOut = own.some(({ origin }) => origin === "demo") && h("small", null, "The totals leave out what was done on demo devices.");
  const goBack = earlier && button(`Earlier: ${monthName(earlier)}`, `#/history?month=${earlier.slice(0, 7)}`);
  return [
    h("section", { class: "card stack" }, bar, totals.count > 0 && totalsRow(totals), leftOut, calendar(weeks, month, today)),
    card("Activities", rows, goBack),
  ];
}

/**
 * @param {Week[]} weeks
 * @param {string} month
 * @param {string} today
 */
function calendar(weeks, month, today) {
  const daysOf = (/** @type {Week} */ week) => [0, 1, 2, 3, 4, 5, 6].map((n) => addDays(week.monday, n));
  const names = [...daysOf(weeks[0]).map((day) => formatDay(day, { weekday: "short" })), "Week"];
  const rows = weeks.map((week) => {
    const cells = daysOf(week).map((day) => {
      // One with no date is only in the list.
      const own = week.activities.filter((activity) => activity.day === day && activity.start);
      const attributes = { class: !day.startsWith(month) && "outside", "aria-current": day === today ? "date" : null };
      return h("td", attributes, h("time", { datetime: day }, Number(day.slice(8))), own.map(calendarEntry));
    });
    /** @type {import("../lib/dom.js").Child} */
    const totals = week.count > 0 && [
      h("b", null, formatHours(week.moving_s ?? 0)),
      isKnown(week.load) && h("span", null, h("i", null, "Load "), formatNumber(week.load)),
      week.distance_m ? h("span", { class: "week-distance" }, formatTotalDistance(week.distance_m)) : false,
    ];
    return h("tr", null, cells, h("td", { class: "week-total" }, totals));
  });
  const head = h("tr", null, names.map((name) => h("th", { scope: "col" }, name)));
  return [
    h("table", { class: "calendar" }, h("thead", null, head), h("tbody", null, rows)),
    h("small", null, "Each activity shows its load in bold, and its effort over time in the colours of the zones."),
  ];
}

/** @param {Api.JudgedActivity} activity */
function calendarEntry(activity) {
  const { id, moving_s: seconds, load, zone_name: zone } = activity;
  const facts = [activityTitle(activity), formatDuration(seconds), isKnown(load) && `load ${formatNumber(load)}`, zone];
  const label = facts.filter(Boolean).join(", ");
  return h(
    "a",
    { href: `#/activities/${id}`, style: zoneStyle(activity), title: label, "aria-label": label },
    h("span", { class: "truncate" }, activityTitle(activity)),
    h("div", { class: "spread" }, h("span", null, formatHours(seconds)), h("b", null, formatNumber(load))),
    shapePicture(activity) ?? icon(sportOf(activity.sport).icon),
  );
}
