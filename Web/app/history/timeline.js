// An activity's samples over riding time, with zoom, and figures for the part that is shown.

import { api } from "../lib/api.js";
import { createChart } from "../lib/chart.js";
import { fill, h } from "../lib/dom.js";
import { formatClock, formatDistance, formatNumber, units } from "../lib/format.js";
import { showError } from "../lib/toast.js";
import { button } from "../lib/ui.js";
import { inUnit, knownStats } from "./labels.js";

/** @typedef {import("./labels.js").Summary} Summary */
/** @typedef {Omit<import("../lib/chart.js").Series, "y"> & { key: string, factor?: number }} Trace */

const shortestViewSeconds = 10;

/**
 * The charts, from the top down. Each shows those of its traces that the activity has.
 * @param {Summary} ride
 * @returns {{ height: number, traces: Trace[], fromZero?: boolean }[]}
 */
function panels(ride) {
  const [cadence, perMinute] = ride.sport === "rowing" ? ["Stroke rate", "spm"] : ["Cadence", "rpm"];
  const hasPower = ride.max_power_w > 0;
  /** @type {Trace[]} */
  const power = [
    { key: "target_w", label: "Target", color: "--altitude", kind: "area", format: inUnit("W") },
    { key: "power_w", label: "Power", color: "--power", format: inUnit("W") },
  ];
  /** @type {Trace[]} */
  const body = [
    { key: "cadence_rpm", label: cadence, color: "--cadence", format: inUnit(perMinute) },
    { key: "heart_rate_bpm", label: "Heart rate", color: "--heart-rate", format: inUnit("bpm") },
  ];
  /** @type {Trace} */
  const balance = {
    key: "w_prime_balance_kj",
    label: "W′ balance",
    color: "--zone-5",
    kind: "area",
    format: inUnit("kJ", 1),
  };
  /** @type {Trace} */
  const speed = {
    key: "speed_mps",
    label: "Speed",
    color: "--speed",
    factor: units().speed.factor,
    format: inUnit(units().speed.unit, 1),
  };
  /** @type {Trace} */
  const altitude = {
    key: "altitude_m",
    label: "Altitude",
    color: "--altitude",
    kind: "area",
    factor: units().height.factor,
    format: inUnit(units().height.unit),
  };
  return [
    hasPower ? { height: 220, traces: power } : { height: 160, traces: [speed] },
    { height: 140, traces: body, fromZero: false },
    { height: 100, traces: hasPower ? [balance] : [] },
    { height: 100, traces: ride.has_positions ? [altitude] : [], fromZero: false },
  ];
}

/**
 * @param {Summary} ride
 * @param {Record<string, number[]>} samples The answer of the activity's `samples` route.
 * @param {AbortSignal} signal
 */
export function createTimeline(ride, samples, signal) {
  const times = samples.t_s;
  // Pauses are closed up, or a ride that was resumed the next day would be two slivers.
  const x = [0];
  for (let index = 1; index < times.length; index += 1) {
    const gap = times[index] - times[index - 1];
    x.push(x[index - 1] + (gap > 5 ? 1 : gap));
  }
  const end = x[x.length - 1];
  let view = [0, end];

  const shown = panels(ride)
    .map((panel) => ({ ...panel, traces: panel.traces.filter(({ key }) => samples[key]?.some(Boolean)) }))
    .filter(({ traces }) => traces.length > 0);
  const charts = shown.map(({ traces, height }) => {
    const label = `${traces.map((trace) => trace.label).join(" and ")} over time`;
    return createChart({ series: [] }, { label, signal, height, onSelect: show });
  });
  const figures = h("div", { class: "selection stack", "aria-live": "polite" });

  /**
   * @param {number} from
   * @param {number} to
   */
  function show(from, to) {
    const length = Math.min(Math.max(Math.round(to - from), shortestViewSeconds), end);
    const start = Math.min(Math.max(Math.round(from), 0), end - length);
    const current = (view = [start, start + length]);
    const [first, last] = [x.findIndex((each) => each >= start), lastIndexUpTo(x, start + length)];
    shown.forEach(({ traces, fromZero }, index) => {
      const series = traces.map(({ key, factor = 1, ...trace }) => {
        return { ...trace, y: samples[key].slice(first, last + 1).map((value) => value && value * factor) };
      });
      charts[index].update({ series, x: x.slice(first, last + 1), xTicks: "time", formatX: formatClock, fromZero });
    });
    if (length === end) {
      fill(figures, h("small", null, "Drag across a chart to zoom in, and to see the figures of that part."));
      return;
    }
    api.get("/api/activities/{id}/figures", { id: ride.id, from_s: times[first], to_s: times[last] }).then((part) => {
      if (current !== view) return;
      const heading = h("h3", null, `${formatClock(start)} to ${formatClock(start + length + 1)}`);
      fill(
        figures,
        h(
          "div",
          { class: "spread" },
          heading,
          button("Show all", () => show(0, end)),
        ),
        partStats(part),
      );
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
  const heading = h("div", { class: "spread" }, h("h2", null, "Timeline"), h("div", { class: "movers" }, movers));
  const element = h(
    "section",
    { class: "card stack", hidden: charts.length === 0 },
    heading,
    charts.map((chart) => chart.element),
    figures,
  );
  show(0, end);

  return {
    element,
    /** @type {(from: number, to: number) => void} Takes times of `t_s`. */
    zoomTo(from, to) {
      show(x[lastIndexUpTo(times, from)], x[lastIndexUpTo(times, to)]);
      element.scrollIntoView({ behavior: "smooth" });
    },
  };
}

/** @type {(rising: number[], limit: number) => number} */
function lastIndexUpTo(rising, limit) {
  const beyond = rising.findIndex((value) => value > limit);
  return (beyond < 0 ? rising.length : beyond) - 1;
}

/** @param {Summary} part */
function partStats(part) {
  return knownStats([
    ["Time", part.moving_s, formatClock],
    ["Target", part.target_w, inUnit("W")],
    ["Average power", part.average_power_w, inUnit("W")],
    ["Weighted power", part.weighted_power_w, inUnit("W")],
    ["Highest power", part.max_power_w, inUnit("W")],
    ["Work", part.work_kj, inUnit("kJ")],
    ["Heart rate", part.average_heart_rate_bpm, inUnit("bpm")],
    ["Cadence", part.average_cadence_rpm, formatNumber],
    ["Distance", part.distance_m, formatDistance],
  ]);
}
