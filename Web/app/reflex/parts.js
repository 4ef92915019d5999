// What the coach's pages share: the targets' colours, and the ways to show drills and scores.

import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { notice, pageHeader, segmented, stat } from "../lib/ui.js";

/** @typedef {Api.DrillStep} Step */
/** @typedef {Api.DrillScore} Score */
/** @typedef {Api.DrillHistoryEntry["origin"]} Origin */

/** The LEDs in target order, as docs/reflex.md wires them. A larger board repeats them. */
const colours = ["Red", "Green", "Blue", "Yellow", "White", "Orange"];

/** The key for each target. */
export const targetKeys = [..."1234567890qwerty"];

/** @param {number} target */
export function targetName(target) {
  const round = Math.floor(target / colours.length);
  return colours[target % colours.length] + (round ? ` ${round + 1}` : "");
}

/**
 * The class that gives an element its target's colour.
 * @param {number} target
 */
export function ledClass(target) {
  return `led-${target % colours.length}`;
}

/** @param {number} target */
export function targetLabel(target) {
  const dot = h("i", { class: `reflex-dot ${ledClass(target)}` });
  return h("span", { class: "reflex-label" }, dot, targetName(target));
}

/**
 * The size of a board that these steps fit, and no less than the usual six.
 * @param {Step[]} steps
 */
export function boardSize(steps) {
  return Math.max(colours.length, ...steps.map((step) => step.target + 1));
}

/**
 * A button for each target, coloured like its LED.
 * @param {number} count
 * @param {(target: number) => import("../lib/dom.js").Attributes} attributes
 */
export function targetPad(count, attributes) {
  const buttons = targetKeys.slice(0, count).map((key, target) => {
    const own = { type: "button", class: ledClass(target), "aria-label": targetName(target) };
    return h("button", { ...own, ...attributes(target) }, targetName(target), h("kbd", null, key));
  });
  return h("div", { class: count > colours.length ? "reflex-pad large" : "reflex-pad" }, buttons);
}

/** @param {Step[]} steps */
export function describeSteps(steps) {
  const seconds = steps.reduce((sum, step) => sum + step.interval_ms, 0) / 1000;
  return `${steps.length} ${steps.length === 1 ? "step" : "steps"} · ${formatSeconds(seconds)}`;
}

/** @param {number} seconds */
export function formatSeconds(seconds) {
  return `${seconds.toLocaleString([], { maximumFractionDigits: 2 })} s`;
}

/** @param {number | undefined} milliseconds */
export function formatMs(milliseconds) {
  return formatNumber(milliseconds, 0, "ms");
}

/** @param {number | undefined} percent */
export function formatPercent(percent) {
  return formatNumber(percent, 0, "%");
}

export const scoreHeadings = ["Median", "Best", "Spread", "Accuracy"];

/**
 * The figures under `scoreHeadings`.
 * @param {Partial<Score>} score
 */
export function scoreCells(score) {
  const times = [score.median_ms, score.best_ms, score.spread_ms].map(formatMs);
  return [...times, formatPercent(score.accuracy_percent)];
}

/** @param {Partial<Score>} score */
export function scoreStats(score) {
  const stats = scoreCells(score).map((cell, index) => stat(scoreHeadings[index], cell));
  return h("div", { class: "stats reflex-stats" }, stats);
}

/**
 * The title, the actions and the tabs.
 * @param {"" | "results" | "compare"} current
 * @param {import("../lib/dom.js").Child} [action]
 * @param {HTMLElement} [filter] Stands beside the tabs.
 */
export function tabbedHeader(current, action, filter) {
  /** @type {[string, string][]} */
  const tabs = [
    ["", "Drills"],
    ["results", "Results"],
    ["compare", "Compare"],
  ];
  const go = (/** @type {string} */ tab) => (location.hash = `#/reflex/${tab}`);
  return [
    pageHeader("Reflex", action),
    h("div", { class: "row reflex-tabs" }, segmented("Section", tabs, current, go), filter),
  ];
}

/** @type {Record<Origin, [label: string, caveat?: string]>} */
const origins = {
  real: ["Board"],
  screen: ["Screen", "These times include the screen's delay, so they are kept apart."],
  demo: ["Demo", "These are a simulated boxer's punches, so they are kept apart."],
};

export const originKeys = /** @type {Origin[]} */ (Object.keys(origins));

/**
 * A choice of the kind of board, and a warning for those whose times are not the real thing.
 * @param {"results" | "compare"} tab
 * @param {Origin} origin
 */
export function originChoice(tab, origin) {
  const choices = Object.entries(origins).map(
    ([key, [label]]) => /** @type {[string, string]} */ ([key, label]),
  );
  const go = (/** @type {string} */ key) => (location.hash = `#/reflex/${tab}?origin=${key}`);
  const caveat = origins[origin][1];
  return {
    control: segmented("Kind of board", choices, origin, go),
    caveat: caveat && notice("info", caveat),
  };
}
