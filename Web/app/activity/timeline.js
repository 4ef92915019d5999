// An activity's samples over riding time, with zoom, and figures for the part that is shown.

import { ergPartStats, paceChart } from "../erg/chart.js";
import { isErgPiece } from "../erg/words.js";
import { api } from "../lib/api.js";
import { createChart } from "../lib/chart.js";
import { fill, h } from "../lib/dom.js";
import { formatClock, formatNumber, inUnit, isKnown, units } from "../lib/format.js";
import { sportOf } from "../lib/sports.js";
import { showError } from "../lib/toast.js";
import { button, cardWithControls, knownStats } from "../lib/ui.js";
import { steadyZone, zoneNumbered } from "../lib/zones.js";
import { hasWorkAndRest } from "./efforts.js";
import { lastIndexUpTo } from "./track.js";

/** @typedef {Api.ActivityDetails} Activity */
/** @typedef {Omit<import("../lib/chart.js").Series, "y"> & { values?: (number | null)[], factor?: number }} Trace */
/** @typedef {{ height: number, traces: Trace[], scale?: Partial<import("../lib/chart.js").ChartData> }} Panel */

const shortestViewSeconds = 10;

/**
 * The charts, from the top down. Each shows those of its traces that the activity has.
 * @param {Activity} activity
 * @param {Api.ActivitySamples} samples
 * @returns {Panel[]}
 */
function panels(activity, samples) {
  const { sport, max_power_w: highest, ftp_w: ftp, distributions } = activity;
  const { cadence } = sportOf(sport);
  const { speed } = units();
  /** @type {Trace} */
  const heartRate = { values: samples.heart_rate_bpm, label: "Heart rate", color: "--heart-rate", format: inUnit("bpm") };
  /** @type {Trace} */
  const turning = { values: samples.cadence_rpm?.map((rpm) => rpm || null), label: cadence.label, color: "--cadence", width: 1, format: inUnit(cadence.unit) };

  if (isErgPiece(activity)) {
    const { trace, scale } = paceChart(activity, samples.speed_mps ?? []);
    return [
      { height: 220, traces: [trace], scale },
      { height: 110, traces: [{ ...turning, width: 1.75 }], scale: { fromZero: false } },
      { height: 110, traces: [heartRate], scale: { fromZero: false } },
    ];
  }

  if (!highest) {
    const tops = distributions.heart_rate?.zones?.map((zone) => zone.up_to ?? Infinity);
    /** @type {Trace} */
    const zoned = { ...heartRate, kind: "columns", colorAt: (bpm) => zoneNumbered(1 + (tops ?? []).findIndex((top) => bpm <= top)).color };
    /** @type {Trace} */
    const moving = { values: samples.speed_mps, label: "Speed", color: "--speed", factor: speed.factor, format: inUnit(speed.unit, 1) };
    return [
      { height: 200, traces: [tops ? zoned : heartRate], scale: { fromZero: false } },
      { height: 130, traces: [moving] },
      { height: 100, traces: [turning], scale: { fromZero: false } },
    ];
  }

  /** @type {Trace} */
  const power = { values: samples.power_w, label: "Power", color: "--power", kind: "columns", format: inUnit("W") };
  if (ftp) power.colorAt = (watts, index) => steadyZone(watts / ftp, (samples.target_w?.[index] ?? NaN) / ftp).color;
  /** @type {Trace} */
  const target = { values: samples.target_w, label: "Target", color: "--text", width: 1.25, format: inUnit("W") };
  /** @type {Trace} */
  const balance = { values: samples.w_prime_balance_kj, label: "W′ balance", color: "--power", kind: "area", format: inUnit("kJ", 1) };
  return [
    { height: 230, traces: [power, target], scale: { level: ftp ? { y: ftp, label: `FTP ${formatNumber(ftp)}` } : undefined } },
    { height: 140, traces: [turning, heartRate], scale: { fromZero: false } },
    { height: 100, traces: [balance] },
  ];
}

/**
 * @param {Activity} activity
 * @param {Api.ActivitySamples} samples
 * @param {AbortSignal} signal
 * @param {(seconds: number | undefined) => void} [onPoint] Gets the `t_s` under the pointer.
 */
export function createTimeline(activity, samples, signal, onPoint) {
  const times = samples.t_s;
  // Pauses are closed up, or a ride that was resumed the next day would be two slivers.
  const x = [0];
  for (let index = 1; index < times.length; index += 1) {
    const gap = times[index] - times[index - 1];
    x.push(x[index - 1] + (gap > 5 ? 1 : gap));
  }
  const xAt = (/** @type {number} */ seconds) => x[lastIndexUpTo(times, seconds)];
  const end = x[x.length - 1];
  let view = [0, end];

  const work = workStretches(activity);
  const bands = work.map(({ from_s: from = 0, to_s: to = 0 }) => ({ from: xAt(from), to: xAt(to) }));
  const shown = panels(activity, samples)
    .map((panel) => ({ ...panel, traces: panel.traces.filter(({ values }) => values?.some(Boolean)) }))
    .filter(({ traces }) => traces.length > 0);
  const charts = shown.map(({ traces, height }) => {
    const label = `${traces.map((trace) => trace.label).join(" and ")} over time`;
    return createChart({ series: [] }, { label, signal, height, onSelect: show, onPoint: point });
  });
  const figures = h("div", { class: "selection stack", "aria-live": "polite" });

  /** @type {(at: number | undefined) => void} */
  function point(at) {
    for (const chart of charts) chart.pointAt(at);
    onPoint?.(isKnown(at) ? times[lastIndexUpTo(x, at)] : undefined);
  }

  /** @type {(from: number, to: number) => void} */
  function show(from, to) {
    const length = Math.min(Math.max(Math.round(to - from), shortestViewSeconds), end);
    const start = Math.min(Math.max(Math.round(from), 0), end - length);
    const current = (view = [start, start + length]);
    const [first, last] = [x.findIndex((each) => each >= start), lastIndexUpTo(x, start + length)];
    shown.forEach(({ traces, scale }, index) => {
      const series = traces.map(({ values = [], factor = 1, colorAt, ...trace }) => ({
        ...trace,
        y: values.slice(first, last + 1).map((value) => value && value * factor),
        colorAt: colorAt && ((/** @type {number} */ value, /** @type {number} */ place) => colorAt(value, first + place)),
      }));
      charts[index].update({ series, x: x.slice(first, last + 1), xTicks: "time", formatX: formatClock, bands, ...scale });
    });
    if (length === end) {
      const hint = "Drag across a chart to zoom in, and to see the figures of that part.";
      fill(figures, h("small", null, bands.length > 0 && "Shaded stretches are work. ", hint));
      return;
    }
    api.get("/api/activities/{id}/figures", { id: activity.id, from_s: times[first], to_s: times[last] }).then((part) => {
      if (current !== view) return;
      const heading = h("h3", null, `${formatClock(start)} to ${formatClock(start + length + 1)}`);
      fill(figures, h("div", { class: "spread" }, heading, button("Show all", () => show(0, end))), isErgPiece(activity) ? ergPartStats(part, activity) : partStats(part, activity.sport));
    }, showError);
  }

  /** @type {(label: string, name: import("../lib/icons.js").IconName, from: number, to: number) => HTMLElement} */
  const mover = (label, name, from, to) => {
    const move = () => show(view[0] + from * (view[1] - view[0]), view[0] + to * (view[1] - view[0]));
    return button(label, move, { icon: name, iconOnly: true, kind: "quiet" });
  };
  const movers = [
    mover("Earlier", "back", -0.5, 0.5),
    mover("Zoom out", "minus", -0.5, 1.5),
    mover("Zoom in", "plus", 0.25, 0.75),
    mover("Later", "next", 0.5, 1.5),
  ];
  const element = cardWithControls("Timeline", h("div", { class: "movers" }, movers), charts.map((chart) => chart.element), figures);
  element.hidden = charts.length === 0;
  show(0, end);

  return {
    element,
    /** @type {(from: number, to: number) => void} Takes times of `t_s`. */
    zoomTo(from, to) {
      show(xAt(from), xAt(to));
      element.scrollIntoView({ behavior: "smooth" });
    },
  };
}

/**
 * None where there is no rest between them.
 * @param {Activity} activity
 * @returns {{ from_s?: number, to_s?: number }[]}
 */
function workStretches(activity) {
  const { intervals, splits = [], rest_s: rest } = activity;
  if (isErgPiece(activity)) return rest ? splits.map(({ start_s: start, duration_s: seconds }) => ({ from_s: start, to_s: start + seconds })) : [];
  return hasWorkAndRest(intervals) ? intervals.filter((interval) => interval.is_work) : [];
}

/**
 * @param {Api.ActivityPart} part
 * @param {string} key Of the sport.
 */
function partStats(part, key) {
  const sport = sportOf(key);
  return knownStats([
    ["Time", part.moving_s, formatClock],
    ["Target", part.target_w, inUnit("W")],
    ["Average power", part.average_power_w, inUnit("W")],
    ["Weighted power", part.weighted_power_w, inUnit("W")],
    ["Highest power", part.max_power_w, inUnit("W")],
    ["Work", part.work_kj, inUnit("kJ")],
    ["Heart rate", part.average_heart_rate_bpm, inUnit("bpm")],
    [sport.cadence.label, part.average_cadence_rpm, inUnit(sport.cadence.unit)],
    ["Distance", part.distance_m, sport.formatDistance],
  ]);
}
