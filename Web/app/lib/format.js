// Numbers as people read them, in the athlete's units. What is unknown is a dash, never 0.

import { currentAthlete } from "./athlete.js";

/** @typedef {number | null | undefined} Maybe */

export const dash = "–";

/**
 * @param {Maybe} value
 * @returns {value is number}
 */
export function isKnown(value) {
  return Number.isFinite(value);
}

/**
 * Like `250`, `72.5` or, with a unit, `250 W`.
 * @param {Maybe} value
 */
export function formatNumber(value, places = 0, unit = "") {
  if (!isKnown(value)) return dash;
  const text = value.toFixed(places).replace(/^-(?=[0.]*$)/, "");
  return unit ? `${text}${unit === "%" ? "" : " "}${unit}` : text;
}

/**
 * `formatNumber` for one unit.
 * @type {(unit: string, places?: number) => (value: number) => string}
 */
export const inUnit = (unit, places) => (value) => formatNumber(value, places, unit);

/**
 * Like `+12 W`, `−3%` or `±0`.
 * @param {Maybe} value
 */
export function formatChange(value, places = 0, unit = "") {
  if (!isKnown(value)) return dash;
  const sign = Number(value.toFixed(places)) === 0 ? "±" : value > 0 ? "+" : "−";
  return sign + formatNumber(Math.abs(value), places, unit);
}

/**
 * Like `1 ride` or `3 rides`.
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * Like `4:05` or `1:04:05`.
 * @param {Maybe} seconds
 */
export function formatClock(seconds) {
  if (!isKnown(seconds)) return dash;
  const whole = Math.round(Math.abs(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const text = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
  return seconds < 0 && whole > 0 ? `-${text}` : text;
}

/**
 * Like `30 s`, `45 min` or `1 h 15 min`.
 * @param {Maybe} seconds
 */
export function formatDuration(seconds) {
  if (!isKnown(seconds)) return dash;
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/**
 * Like `5 s`, `20 min` or `1:30`: exact, unlike `formatDuration`.
 * @param {number} seconds
 */
export function effortLength(seconds) {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : formatClock(seconds);
}

/**
 * Like `1:05`, in hours and minutes.
 * @param {number} seconds
 */
export function formatHours(seconds) {
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** Each quantity's unit, and the factor that takes the API's value to it. */
const systems = {
  metric: {
    distance: { unit: "km", factor: 1 / 1000 },
    speed: { unit: "km/h", factor: 3.6 },
    height: { unit: "m", factor: 1 },
    mass: { unit: "kg", factor: 1 },
  },
  imperial: {
    distance: { unit: "mi", factor: 1 / 1609.344 },
    speed: { unit: "mph", factor: 3600 / 1609.344 },
    height: { unit: "ft", factor: 1 / 0.3048 },
    mass: { unit: "lb", factor: 1 / 0.45359237 },
  },
};

/** The current athlete's units, as in `metres * units().distance.factor`. */
export function units() {
  return currentAthlete().units === "imperial" ? systems.imperial : systems.metric;
}

/**
 * @param {keyof typeof systems.metric} quantity
 * @param {number} places
 */
function converted(quantity, places) {
  return (/** @type {Maybe} */ value) => {
    const { unit, factor } = units()[quantity];
    return isKnown(value) ? formatNumber(value * factor, places, unit) : dash;
  };
}

/** From metres, like `12.3 km`. */
export const formatDistance = converted("distance", 1);
/** From metres a second, like `31.5 km/h`. */
export const formatSpeed = converted("speed", 1);
/** From metres, like `420 m`: for climbs and short distances. */
export const formatHeight = converted("height", 0);
/** From kilograms, like `72.5 kg`. */
export const formatMass = converted("mass", 1);

/**
 * Like `Tue, 3 Mar`, with the year if it is another. A bare `2024-03-03` is a local day.
 * @param {string | number | Date} time
 */
export function formatDate(time) {
  const date = new Date(typeof time === "string" && time.length === 10 ? `${time}T00:00` : time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year });
}

/**
 * Like `Tue, 3 Mar, 18:30`.
 * @param {string | number | Date} time
 */
export function formatDateTime(time) {
  const clock = new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  return `${formatDate(time)}, ${clock}`;
}

/**
 * A message of the service's, which suits a terminal, as a sentence.
 * @param {unknown} message A string or an error.
 */
export function sentence(message) {
  const text = message instanceof Error ? message.message : String(message);
  // A file's or an adapter's name keeps its case.
  const opening = /^[a-z]+[ ,]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.!?…]$/.test(opening) ? opening : `${opening}.`;
}
