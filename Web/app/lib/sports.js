// Each sport's words, and how its speed and distance are read.

import { dash, formatClock, formatDistance, formatSpeed, isKnown, units } from "./format.js";
import { formatMetres } from "./pace.js";

/**
 * @typedef {object} Sport
 * @property {string} name
 * @property {string} noun What one activity is called.
 * @property {import("./icons.js").IconName} icon
 * @property {{ label: string, unit: string }} cadence
 * @property {{ label: string, format: (metresPerSecond: number) => string }} speed
 * @property {(metres: number) => string} formatDistance
 */

/** @type {(metres: () => number, unit: () => string) => Sport["speed"]} */
const pace = (metres, unit) => ({
  label: "Pace",
  format: (speed) => (speed > 0.2 && isKnown(speed) ? `${formatClock(metres() / speed)} /${unit()}` : dash),
});

/** @type {Omit<Sport, "name">} */
const usual = {
  noun: "session",
  icon: "wave",
  cadence: { label: "Cadence", unit: "rpm" },
  speed: { label: "Speed", format: formatSpeed },
  formatDistance,
};

/** @type {Partial<Sport>} */
const onFoot = { icon: "run", speed: pace(() => 1 / units().distance.factor, () => units().distance.unit) };

/** @type {Record<string, Partial<Sport>>} */
const sports = {
  cycling: { noun: "ride", icon: "bike" },
  e_biking: { name: "E-biking", noun: "e-bike ride", icon: "bike" },
  rowing: {
    noun: "row",
    icon: "rower",
    cadence: { label: "Stroke rate", unit: "spm" },
    speed: pace(() => 500, () => "500m"),
    formatDistance: formatMetres,
  },
  running: { ...onFoot, noun: "run" },
  walking: { ...onFoot, noun: "walk" },
  hiking: { ...onFoot, noun: "hike", icon: "mountain" },
  swimming: { noun: "swim", speed: pace(() => 100, () => "100m"), formatDistance: formatMetres },
  strength: { noun: "strength session", icon: "strength" },
  boxing: { noun: "boxing session", icon: "glove" },
  fitness_equipment: { name: "Gym machine" },
  generic: { name: "Other" },
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {string} key As the API gives it. A file can bring one that is not listed here.
 * @returns {Sport}
 */
export function sportOf(key) {
  return { ...usual, name: capitalised(key.replace(/_/g, " ")), ...sports[key] };
}

/**
 * @param {string[]} keys
 * @returns {[string, string][]}
 */
export function sportChoices(keys) {
  return [...new Set(keys)].map((key) => [key, sportOf(key).name]);
}

export const listedSports = Object.keys(sports);
