// FTP, FTP by weight, and weight over time.

import { recordValues } from "../athletes/forms.js";
import { createChart } from "../lib/chart.js";
import { dayAxis, dayNumber } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatChange, formatMass, formatNumber, inUnit, isKnown, units } from "../lib/format.js";
import { button, card, cardWithControls, knownStats } from "../lib/ui.js";

/**
 * @param {Api.ProgressReport} progress
 * @param {AbortSignal} signal
 */
export function ftpCard({ ftps, from, to }, signal) {
  if (ftps.length === 0) return false;
  // The last value holds to the end of the period.
  const steps = [...ftps, { ...ftps[ftps.length - 1], day: to }];
  const axis = { ...dayAxis(from, to), x: steps.map(({ day }) => dayNumber(day)), fromZero: false };
  const watts = createChart(
    { ...axis, series: [{ label: "FTP", color: "--power", kind: "steps", width: 2.5, y: steps.map((step) => step.ftp_w), format: inUnit("W") }] },
    { label: "FTP by day", signal, height: 170 },
  );
  const y = steps.map((step) => step.w_per_kg);
  const perWeight = createChart(
    {
      ...axis,
      series: [{ label: "W/kg", color: "--cadence", kind: "steps", width: 2.5, y, format: inUnit("", 2) }],
      yStep: 0.05,
      formatY: (value) => formatNumber(value, 2),
    },
    { label: "FTP by weight, by day", signal, height: 170 },
  );
  const hint = h("p", { class: "muted" }, "Record your weight below to see watts per kilogram.");
  return card("FTP", h("div", { class: "columns" }, watts.element, y.some(isKnown) ? perWeight.element : hint));
}

/**
 * @param {Api.AthleteDetails} athlete
 * @param {import("../lib/days.js").Period} period
 * @param {string} today
 * @param {() => unknown} onChange
 * @param {AbortSignal} signal
 */
export function weightCard(athlete, { from, to }, today, onChange, signal) {
  const weights = athlete.measurements.filter(({ kind, day }) => kind === "mass_kg" && day >= from && day <= to);
  const record = button("Record", () => recordValues(athlete, today).then(onChange), { icon: "plus" });
  if (weights.length === 0) return cardWithControls("Weight", record, h("p", { class: "muted" }, "No weight was recorded in this period."));
  const { factor, unit } = units().mass;
  const y = weights.map((entry) => entry.value * factor);
  const chart = createChart(
    {
      ...dayAxis(from, to),
      x: weights.map((entry) => dayNumber(entry.day)),
      series: [{ label: "Weight", color: "--cadence", kind: y.length > 2 ? "line" : "dots", y, format: inUnit(unit, 1) }],
      fromZero: false,
      yStep: 0.5,
      formatY: inUnit("", 1),
    },
    { label: "Weight by day", signal, height: 140 },
  );
  const stats = knownStats([
    ["Latest", weights[weights.length - 1].value, formatMass],
    ["Change", y.length > 1 ? y[y.length - 1] - y[0] : undefined, (change) => formatChange(change, 1, unit)],
  ]);
  return cardWithControls("Weight", record, stats, chart.element);
}
