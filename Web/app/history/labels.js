// How an activity and its figures are named on the history's pages.

import { h } from "../lib/dom.js";
import { formatClock, formatDate, formatDateTime, formatNumber, isKnown, sentence } from "../lib/format.js";
import { notice, stat } from "../lib/ui.js";

/** @typedef {Record<string, any>} Summary An activity's or a part's figures, with the API's keys. */

/** @param {string} sport */
export function sportName(sport) {
  return sport === "generic" ? "Other" : sport[0].toUpperCase() + sport.slice(1).replace(/_/g, " ");
}

/**
 * The usual sports, and any others that are given.
 * @param {string[]} others
 * @returns {[string, string][]}
 */
export function sportChoices(others) {
  return [...new Set(["cycling", "rowing", "running", ...others])].map((sport) => [sport, sportName(sport)]);
}

/** @param {Summary} activity */
export function activityTitle({ name, sport }) {
  return name ?? (sport === "cycling" ? "Ride" : sport === "generic" ? "Activity" : sportName(sport));
}

/** @param {Summary} activity */
export function activityTime({ start, day }) {
  return start ? formatDateTime(start) : `Date unknown, added ${formatDate(day)}`;
}

/** @param {Summary} activity */
export function activityBadges({ origin, state, sport, name }) {
  const badges = [
    name && sport !== "cycling" && [sportName(sport), ""],
    origin === "demo" && ["Demo", ""],
    origin === "replay" && ["Replay", ""],
    state === "riding" && ["Riding now", "good"],
    state === "interrupted" && ["Interrupted", "warning"],
  ];
  return badges.filter(Boolean).map(([text, kind]) => h("span", { class: `badge ${kind}` }, text));
}

/**
 * Like `5 s`, `20 min` or `1:30`: exact, unlike a rounded duration.
 * @param {number} seconds
 */
export function effortLength(seconds) {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : formatClock(seconds);
}

/** @type {(unit: string, places?: number) => (value: number) => string} */
export const inUnit = (unit, places) => (value) => formatNumber(value, places, unit);

/** @typedef {[label: string, value: number | undefined, format: (value: number) => string]} Figure */

/**
 * The figures that are known.
 * @param {Figure[]} figures
 */
export function knownStats(figures) {
  const known = figures.map(([label, value, format]) => isKnown(value) && stat(label, format(value)));
  return h("div", { class: "stats" }, known);
}

/** @param {{ warning?: string }} storage The answer of `GET /api/storage`. */
export function storageNotice({ warning }) {
  return warning && notice("error", sentence(warning));
}
