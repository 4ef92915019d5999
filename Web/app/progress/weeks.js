// Each week's hours by zone, or its load.

import { ridesBike } from "../lib/areas.js";
import { createChart } from "../lib/chart.js";
import { dayAxis, dayNumber } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatHours, formatNumber } from "../lib/format.js";
import { cardWithControls, segmented } from "../lib/ui.js";

/** @typedef {import("../lib/chart.js").Series} Series */

const explanation =
  "Zones are those of power, or else of heart rate. Load is how hard and how long: an hour at FTP is 100, and other apps " +
  "call it TSS. It comes from weighted power, which they call Normalized Power, or else from heart rate or perceived effort.";
const plainExplanation = "Load is how hard and how long: the hardest hour that you can do is 100. Other apps call it TSS.";

/**
 * @param {Api.ProgressReport} progress
 * @param {AbortSignal} signal
 */
export function weeksCard({ weeks, zone_names: names }, signal) {
  if (!weeks.some((week) => week.moving_s)) return false;
  const mondays = weeks.map((week) => dayNumber(week.monday));
  const days = dayAxis(weeks[0].monday, weeks[weeks.length - 1].monday);
  const axis = {
    ...days,
    x: mondays,
    /** @type {[number, number]} */
    xRange: [mondays[0] - 3.5, mondays[mondays.length - 1] + 3.5],
    formatX: (/** @type {number} */ monday) => `Week of ${days.formatX(monday)}`,
    ...(weeks.length <= 16 ? { xTicks: mondays, formatTick: days.formatX } : {}),
  };
  const hours = weeks.map((week) => [...week.zones_s, week.unzoned_s].map((seconds) => seconds / 3600));
  /** @type {Series[]} */
  const stack = [...names, "No zone"].map((label, index) => ({
    label,
    color: index < names.length ? `--zone-${index + 1}` : "--line-strong",
    kind: "bars",
    y: hours.map((week) => week[index]),
    base: hours.map((week) => week.slice(0, index).reduce((sum, each) => sum + each, 0)),
    format: (value) => formatHours(value * 3600),
  }));
  const views = {
    hours: { ...axis, series: stack.filter(({ y }) => Array.from(y).some(Boolean)), formatY: (/** @type {number} */ y) => formatNumber(y, 0, "h") },
    load: { ...axis, series: [/** @type {Series} */ ({ label: "Load", color: "--speed", kind: "bars", y: weeks.map((week) => week.load ?? 0) })] },
  };
  const chart = createChart(views.hours, { label: "Each week’s training", signal, height: 220 });
  const chooser = segmented("Measure", [["hours", "Hours"], ["load", "Load"]], "hours", (value) => chart.update(value === "load" ? views.load : views.hours));
  return cardWithControls("By week", chooser, chart.element, h("small", null, ridesBike() ? explanation : plainExplanation));
}
