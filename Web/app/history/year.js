// A year: its totals, and each month's, with the load of every day.

import { api } from "../lib/api.js";
import { formatTotalDistance } from "../lib/areas.js";
import { addDays, addMonths, dayNumber, formatDay, lastDayOf, weekdayIndex } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { counted, formatDate, formatDuration, formatNumber, isKnown } from "../lib/format.js";
import { periodBar, totalsRow } from "./parts.js";

/** The least load of each shade. An activity with no load has the first. */
const shades = [0, 40, 80, 140];

/**
 * @param {string} month One of the year's.
 * @param {string} today
 * @param {import("./parts.js").Go} go
 */
export async function yearView(month, today, go) {
  const year = await api.get("/api/year", { year: parseInt(month) });
  const newYear = dayNumber(`${year.year}-01-01`);

  /** @param {string} day */
  function square(day) {
    const index = dayNumber(day) - newYear;
    const [load, seconds] = [year.daily_load[index] ?? 0, year.daily_moving_s[index]];
    const style = day.endsWith("-01") ? { gridColumn: String(weekdayIndex(day) + 1) } : {};
    if (!seconds) return h("i", { class: day > today && "future", style });
    const title = `${formatDate(day)}: ${formatDuration(seconds)}, load ${formatNumber(load)}`;
    return h("i", { class: `shade-${shades.filter((least) => load >= least).length}`, style, title });
  }

  const months = year.months.map((each) => {
    const first = `${each.month}-01`;
    const days = Array.from({ length: Number(lastDayOf(each.month).slice(8)) }, (_, index) => addDays(first, index));
    const facts = [counted(each.count, "activity", "activities"), isKnown(each.load) && `load ${formatNumber(each.load)}`];
    return h(
      "a",
      { class: "year-month", href: `#/history?month=${each.month}` },
      h("div", { class: "spread" }, h("h3", null, formatDay(first, { month: "short" })), each.count > 0 && h("b", null, formatDuration(each.moving_s))),
      h("div", { class: "year-days", "aria-hidden": true }, days.map(square)),
      each.count > 0 && h("small", null, facts.filter(Boolean).join(" · ")),
      each.distance_m ? h("small", null, formatTotalDistance(each.distance_m)) : false,
    );
  });
  const key = shades.map((least, index) => {
    const text = index + 1 < shades.length ? `${least}–${shades[index + 1] - 1}` : `${least}+`;
    return h("span", { class: `swatch shade-${index + 1}` }, text);
  });
  return h(
    "section",
    { class: "card stack" },
    periodBar("Year", year.year, (count) => go({ month: addMonths(month, 12 * count) }), go),
    year.count > 0 ? totalsRow(year) : h("p", { class: "muted" }, "Nothing in this year."),
    h("div", { class: "year-months" }, months),
    h("div", { class: "legend" }, "A day’s load", key),
  );
}
