// What has changed, and fitness and form by day.

import { ridesBike } from "../lib/areas.js";
import { createChart } from "../lib/chart.js";
import { dayAxis, dayNumber } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatChange, formatDuration, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { button, card, knownStats, notice } from "../lib/ui.js";
import { weeklySeconds } from "./weekly-time.js";

/** For the bands of form, from the lowest. */
const bandColors = ["--zone-6", "--zone-3", "--zone-1", "--zone-2", "--zone-4"];

/** @param {Api.ProgressReport} progress */
export function headline(progress) {
  const { sentence, fitness, fitness_before: before, form, form_band: band, ftps } = progress;
  const [first, last] = [ftps[0], ftps[ftps.length - 1]];
  /** @type {(change: number, unit?: string) => HTMLElement} */
  const changeNote = (change, unit) => h("span", { class: change >= 0.5 && "gain" }, formatChange(change, 0, unit));
  const perWeight = isKnown(last?.w_per_kg) && ` · ${formatNumber(last.w_per_kg, 2, "W/kg")}`;
  return h(
    "section",
    { class: "card stack headline", "aria-label": "What has changed" },
    h("p", { class: "answer" }, sentence),
    knownStats(
      [
        ["Fitness", fitness, formatNumber, changeNote(Math.round(fitness) - Math.round(before))],
        ["Form", form, formatChange, band],
        ["FTP", ridesBike() ? last?.ftp_w : undefined, inUnit("W"), last && [changeNote(last.ftp_w - first.ftp_w, "W"), perWeight]],
        ["Time a week", weeklySeconds(progress), formatDuration, "on average"],
      ],
      "large",
    ),
  );
}

/**
 * @param {Api.ProgressReport} progress
 * @param {Api.FitnessHistory} days
 * @param {string} today
 * @param {AbortSignal} signal
 */
export function fitnessCard({ from, to, form_bands: bands }, { load, fitness, fatigue, form }, today, signal) {
  if (!fitness.some(Boolean)) {
    const text = `Fitness comes from each activity’s load, which needs ${ridesBike() ? "an FTP, " : ""}a heart rate or a perceived effort.`;
    return card("Fitness and form", notice("info", text, ridesBike() && button("Set FTP", "#/athletes")));
  }
  // Today counts once it has a load, as it does in the figures above.
  if (to === today && load.length > 1 && !load[load.length - 1]) [load, fitness, fatigue, form] = [load, fitness, fatigue, form].map((days) => days.slice(0, -1));
  const axis = { ...dayAxis(from, to), x: load.map((_, index) => dayNumber(from) + index) };
  /** @type {import("../lib/chart.js").Series[]} */
  const lines = [{ label: "Fitness", color: "--speed", kind: "area", width: 2.5, y: fitness }];
  // Over a long time, fatigue's swings would bury the line that matters.
  if (load.length <= 190) lines.unshift({ label: "Fatigue", color: "--altitude", width: 1, y: fatigue });
  const yBands = bands.map((band, index) => ({
    from: bands[index - 1]?.up_to ?? -Infinity,
    to: band.up_to ?? Infinity,
    label: band.name,
    color: bandColors[index],
  }));
  const borders = bands.flatMap((band) => band.up_to ?? []);
  /** @type {[number, number]} */
  const yRange = [Math.min(...form, borders[0] - 7) - 2, Math.max(...form, borders[borders.length - 1] + 7) + 2];
  const formText = (/** @type {number} */ value) => `${formatChange(value)} · ${yBands.find((band) => value <= band.to)?.label}`;

  /** @type {(at: number | undefined) => void} */
  const onPoint = (at) => charts.forEach((chart) => chart.pointAt(at));
  const charts = [
    createChart({ ...axis, series: lines, fromZero: false }, { label: "Fitness by day", signal, height: 220, onPoint }),
    createChart(
      { ...axis, series: [{ label: "Form", color: "--text", width: 1.5, y: form, format: formText }], yBands, yRange },
      { label: "Form by day, in its bands", signal, height: 190, onPoint },
    ),
  ];
  return card(
    "Fitness and form",
    charts[0].element,
    h("small", null, "Fitness is your daily load, averaged over about six weeks, and fatigue over one. Other apps call them CTL and ATL."),
    charts[1].element,
    h("small", null, "Form is fitness minus fatigue, which other apps call TSB. You gain while it is low, and race best when it has risen."),
  );
}
