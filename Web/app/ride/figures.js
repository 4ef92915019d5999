// The numbers that the ride screen can show beside power and time.

import { dash, formatClock, formatNumber, isKnown, units } from "../lib/format.js";
import { option, setOption } from "../lib/options.js";
import { formatRange } from "../lib/step-words.js";

/**
 * @typedef {import("./feed.js").Status} Status
 * @typedef {{ label: string, value: string, unit?: string, verdict?: string, figure?: string }} Reading
 *   `figure` names the one that stands in for a figure with no value, for its colour.
 * @typedef {{ name: string, read: (status: Status) => Partial<Reading> & { value: string } }} Figure
 *
 * The figures that a layout offers, and those that its tiles start with. The choice is kept under its name.
 * @typedef {{ name: string, figures: Record<string, Figure>, defaults: string[] }} FigureSet
 */

/**
 * The keys whose values are numbers.
 * @template Holder
 * @typedef {{ [Key in keyof Holder]-?: NonNullable<Holder[Key]> extends number ? Key : never }[keyof Holder]} NumberKey
 */

/** @type {(name: string, key: NumberKey<Status>, unit: string, places?: number) => Figure} */
const plain = (name, key, unit, places = 0) => ({
  name,
  read: (status) => ({ value: formatNumber(status[key], places), unit }),
});

/** @type {(quantity: "speed" | "distance", value: number | undefined) => { value: string, unit: string }} */
function inUnits(quantity, value) {
  const { unit, factor } = units()[quantity];
  return { value: formatNumber((value ?? NaN) * factor, 1), unit };
}

/** @type {Record<string, Figure>} */
const figures = {
  cadence: {
    name: "Cadence or stroke rate",
    read(status) {
      const {
        cadence_low_rpm: low,
        cadence_high_rpm: high,
        cadence: verdict,
      } = status.target ?? {};
      const name = status.discipline.rate_name;
      return {
        label: isKnown(low) ? `${name} ${formatRange(low, high, "–")}` : name,
        value: formatNumber(status.cadence_rpm ?? status.stroke_rate_spm),
        unit: status.discipline.rate_unit,
        verdict,
      };
    },
  },
  heartRate: plain("Heart rate", "heart_rate_bpm", "bpm"),
  remaining: {
    name: "Time left",
    read: ({ workout, elapsed_s }) =>
      workout && !workout.finished
        ? { value: formatClock(Math.ceil(workout.remaining_s)) }
        : { label: "Time", value: formatClock(elapsed_s) },
  },
  speed: {
    name: "Speed, or a rower's power",
    read: (status) =>
      status.discipline.leading_figure === "pace"
        ? { label: "Power", value: formatNumber(status.power_3s_w), unit: "W" }
        : { label: "Speed", ...inUnits("speed", status.speed_mps) },
  },
  distance: {
    name: "Distance",
    read: (status) =>
      status.discipline.counts_metres
        ? { value: formatNumber(status.distance_m), unit: "m" }
        : inUnits("distance", status.distance_m),
  },
  elapsed: { name: "Time ridden", read: (status) => ({ value: formatClock(status.elapsed_s) }) },
  averagePower: plain("Average power", "average_power_w", "W"),
  weightedPower: plain("Weighted power", "weighted_power_w", "W"),
  load: plain("Load", "load", ""),
  powerPerKilogram: plain("Power for mass", "power_w_per_kg", "W/kg", 1),
  lapPower: plain("Lap power", "lap_average_power_w", "W"),
  lapTime: { name: "Lap time", read: (status) => ({ value: formatClock(status.lap_elapsed_s) }) },
  averageHeartRate: plain("Average heart rate", "average_heart_rate_bpm", "bpm"),
  calories: plain("Calories", "energy_kcal", "kcal"),
  work: plain("Work", "work_kj", "kJ"),
  grade: plain("Grade", "grade_percent", "%", 1),
  balance: {
    name: "Left and right",
    read({ pedal_balance_percent: left }) {
      return { value: isKnown(left) ? `${Math.round(left)}/${100 - Math.round(left)}` : dash };
    },
  },
};

const defaults = {
  workout: ["cadence", "heartRate", "remaining", "speed", "distance", "calories"],
  free: ["cadence", "heartRate", "speed", "distance", "averagePower", "calories"],
};

/**
 * Workouts and free rides each have their own choice.
 * @param {Status} status
 * @returns {FigureSet}
 */
export function rideFigures(status) {
  const name = status.workout ? "workout" : "free";
  return { name, figures, defaults: defaults[name] };
}

/**
 * The keys of the figures on screen.
 * @param {FigureSet} set
 */
export function chosenFigures({ name, figures, defaults }) {
  const saved = option(`figures-${name}`, defaults);
  return defaults.map((key, place) => (figures[saved[place]] ? saved[place] : key));
}

/**
 * @param {FigureSet} set
 * @param {number} place
 * @param {string} key
 */
export function chooseFigure(set, place, key) {
  setOption(`figures-${set.name}`, chosenFigures(set).map((old, index) => (index === place ? key : old)));
}
