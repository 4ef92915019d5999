// The numbers that an erg's tiles can show.

import { formatClock, formatNumber, isKnown } from "../../lib/format.js";
import { formatTenths, grouped } from "../../lib/pace.js";

/** @typedef {import("../figures.js").Figure} Figure */

/** @param {Api.RideStatus} status */
const lastSplit = ({ erg }) => erg?.splits[erg.splits.length - 1];

/** @type {Record<string, Figure>} */
const figures = {
  averagePace: {
    name: "Average pace",
    read: (status) => ({ value: formatTenths(status.erg?.resting ? lastSplit(status)?.pace_s : status.erg?.average_pace_s) }),
  },
  projected: {
    name: "Projected finish",
    read({ erg, energy_kcal: calories }) {
      if (erg?.resting || !erg?.goal || isKnown(erg.goal.energy_kcal)) return { label: "Calories", value: formatNumber(calories), unit: "kcal" };
      const label = "Projected";
      return isKnown(erg.goal.duration_s) ? { label, value: grouped(erg.projected_m), unit: "m" } : { label, value: formatTenths(erg.projected_s) };
    },
  },
  done: {
    name: "Time or metres done",
    read({ erg, distance_m: total }) {
      if (erg?.resting) return { label: "In all", value: grouped(total), unit: "m" };
      if (isKnown(erg?.goal?.duration_s)) return { label: "Distance", value: grouped(erg?.distance_m), unit: "m" };
      return { label: "Time", value: formatClock(Math.floor(erg?.time_s ?? NaN)) };
    },
  },
  lastSplit: {
    name: "Last split",
    read(status) {
      const split = lastSplit(status);
      if (status.erg?.resting) return { label: "Average rate", value: formatNumber(split?.rate), unit: status.discipline.rate_unit };
      return { value: formatTenths(split?.pace_s) };
    },
  },
  strokeLength: {
    name: "Each stroke",
    read(status) {
      const { distance_m: metres = NaN, stroke_count: strokes = NaN } = lastSplit(status) ?? {};
      return { value: formatNumber(status.erg?.resting ? metres / strokes : status.erg?.metres_per_stroke, 1), unit: "m" };
    },
  },
  heartRate: {
    name: "Heart rate",
    read: ({ heart_rate_bpm: bpm, average_power_w: watts }) =>
      isKnown(bpm) ? { value: formatNumber(bpm), unit: "bpm" } : { label: "Average power", value: formatNumber(watts), unit: "W", figure: "power" },
  },
  power: {
    name: "Power",
    read: ({ power_3s_w: watts, target }) => ({ label: target?.power_w ? `Power, of ${target.power_w}` : "Power", value: formatNumber(watts), unit: "W" }),
  },
  calories: { name: "Calories", read: (status) => ({ value: formatNumber(status.energy_kcal), unit: "kcal" }) },
  strokes: { name: "Strokes", read: ({ erg }) => ({ value: grouped(erg?.stroke_count) }) },
  drag: { name: "Drag factor", read: ({ erg }) => ({ value: formatNumber(erg?.drag_factor) }) },
  distance: { name: "Metres in all", read: (status) => ({ value: grouped(status.distance_m), unit: "m" }) },
  elapsed: { name: "Time in all", read: (status) => ({ value: formatClock(status.elapsed_s) }) },
};

/**
 * @param {Api.Discipline} discipline
 * @returns {import("../figures.js").FigureSet}
 */
export function ergFigures({ id, rate_unit: unit }) {
  const hasStrokes = unit === "spm";
  const offered = Object.entries(figures).filter(([key]) => hasStrokes || !key.startsWith("stroke"));
  const defaults = ["averagePace", "projected", "done", "lastSplit", hasStrokes ? "strokeLength" : "power", "heartRate"];
  return { name: id, figures: Object.fromEntries(offered), defaults };
}
