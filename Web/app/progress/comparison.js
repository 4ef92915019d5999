// Any two periods side by side.

import { api } from "../lib/api.js";
import { formatTotalDistance, ridesBike } from "../lib/areas.js";
import { formatPeriod, periodBefore, yearEarlier } from "../lib/days.js";
import { fill, h } from "../lib/dom.js";
import { effortLength, formatChange, formatDuration, formatHeight, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { showError } from "../lib/toast.js";
import { bareSelect, cardWithControls, table } from "../lib/ui.js";
import { zoneNumbered } from "../lib/zones.js";
import { usualSeconds } from "./best-power.js";
import { periodFields } from "./period-fields.js";

/** @typedef {Api.PeriodSummary} Period */
/** @typedef {[label: string, read: (period: Period) => number | undefined, format: (value: number) => string]} Measure */

/** @type {Measure[]} More of these is neither better nor worse. */
const amounts = [
  ["Activities", (period) => period.count, formatNumber],
  ["Time", (period) => period.moving_s, formatDuration],
  ["Load", (period) => period.load, formatNumber],
  ["Distance", (period) => period.distance_m, formatTotalDistance],
  ["Ascent", (period) => period.ascent_m, formatHeight],
];

/** @type {Measure[]} */
const results = [
  ["Fitness", (period) => period.fitness, formatNumber],
  ["FTP", (period) => (ridesBike() ? period.ftp_w : undefined), inUnit("W")],
  ["W/kg", (period) => period.w_per_kg, inUnit("", 2)],
  ...usualSeconds.map((seconds) => /** @type {Measure} */ ([
    `Best ${effortLength(seconds)}`,
    (period) => period.efforts.find((effort) => effort.duration_s === seconds)?.power_w,
    inUnit("W"),
  ])),
];

/**
 * @param {import("../lib/days.js").Period} period The page's, which is compared with the one before it at first.
 * @param {string | undefined} sport Of the FTP and the bests.
 * @param {boolean} demo Whether demo rides count.
 */
export async function comparisonCard(period, sport, demo) {
  const refresh = () => show().catch(showError);
  const [earlier, later] = [periodFields("First period", periodBefore(period), refresh), periodFields("Second period", period, refresh)];
  const dates = h("div", { class: "columns", hidden: true }, earlier.element, later.element);
  const body = h("div", { class: "comparison" });
  let reads = 0;

  async function show() {
    const [first, second, read] = [earlier.read(), later.read(), ++reads];
    if (!first || !second) return;
    const [then, now] = await Promise.all([first, second].map((days) => api.get("/api/period", { ...days, sport, demo })));
    if (read === reads) fill(body, measuresTable(amounts, then, now, [["Zones", zoneStrip(then), zoneStrip(now), ""]]), measuresTable(results, then, now));
  }

  /** @type {[string, string][]} */
  const choices = [["before", "The period before"], ["year", "A year earlier"], ["dates", "Any two periods"]];
  const chooser = bareSelect("Compare with", choices, "before", (choice) => {
    dates.hidden = choice !== "dates";
    if (choice === "dates") return undefined;
    earlier.set(choice === "year" ? yearEarlier(period) : periodBefore(period));
    later.set(period);
    return show();
  });
  await show();
  return cardWithControls("Compare", chooser, dates, body, h("small", null, `${ridesBike() ? "Fitness, FTP and W/kg are those" : "Fitness is that"} of each period’s last day.`));
}

/**
 * @param {Measure[]} measures
 * @param {Period} then
 * @param {Period} now
 * @param {import("../lib/dom.js").Child[][]} [moreRows]
 */
function measuresTable(measures, then, now, moreRows = []) {
  const rows = measures.flatMap(([label, read, format]) => {
    const [before = NaN, after = NaN] = [read(then), read(now)];
    if (!before && !after) return [];
    const percent = 100 * (after / before - 1);
    const change = isKnown(percent) && h("span", { class: measures === results && percent >= 0.5 ? "gain" : "muted" }, formatChange(percent, 0, "%"));
    return [[label, format(before), h("b", null, format(after)), change]];
  });
  return rows.length > 0 && h("div", { class: "figure-table" }, table(["", formatPeriod(then), formatPeriod(now), ""], [...rows, ...moreRows]));
}

/** @param {Period} period */
function zoneStrip({ zones_s: times }) {
  const total = times.reduce((sum, seconds) => sum + seconds, 0);
  const shares = times.flatMap((seconds, index) => (seconds ? [{ ...zoneNumbered(index + 1), percent: (100 * seconds) / total }] : []));
  const label = shares.map(({ name, percent }) => `${name} ${formatNumber(percent, 0, "%")}`).join(", ");
  const parts = shares.map(({ color, percent }) => h("i", { style: { width: `${percent}%`, background: `var(${color})` } }));
  return total > 0 && h("div", { class: "zone-strip", role: "img", "aria-label": label, title: label }, parts);
}
