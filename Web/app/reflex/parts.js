// What the coach's pages share: their tabs, and the filters of those that show results.

import { h } from "../lib/dom.js";
import { bareSelect, notice, pageHeader, segmented } from "../lib/ui.js";

/** @typedef {Api.BoxerProgress["origin"]} Origin */
/** @typedef {[value: string, label: string][]} Choices */

/**
 * The title, the actions and the tabs.
 * @param {"" | "boxers" | "drills" | "compare"} current
 * @param {import("../lib/dom.js").Child[]} actions
 */
export function tabbedHeader(current, ...actions) {
  /** @type {Choices} */
  const tabs = [["", "Today"], ["boxers", "Boxers"], ["drills", "Drills"], ["compare", "Ranking"]];
  const go = (/** @type {string} */ tab) => (location.hash = `#/reflex/${tab}`);
  return [pageHeader("Reflex", ...actions), h("div", { class: "reflex-tabs" }, segmented("Section", tabs, current, go))];
}

/** @param {{ name?: string }} group */
export const groupName = (group) => group.name ?? "Everyone";

/** @param {string | undefined} group */
export const weighInAddress = (group) => `#/reflex/weigh-in${group ? `?${new URLSearchParams({ group })}` : ""}`;

/** @type {Record<Origin, [label: string, caveat?: string]>} */
const origins = {
  real: ["Board"],
  screen: ["Screen", "These times include the screen's delay, so they are kept apart."],
  demo: ["Demo", "These are a simulated boxer's punches, so they are kept apart."],
};

/** @type {Choices} */
const periods = [["", "All time"], ["30", "30 days"], ["91", "3 months"], ["182", "6 months"], ["365", "A year"]];

/** @param {number | undefined} days */
export const periodName = (days) => periods.find(([key]) => key === String(days ?? ""))?.[1] ?? `${days} days`;

/** @param {URLSearchParams} query */
export function filterOf(query) {
  return {
    origin: /** @type {Origin[]} */ (Object.keys(origins)).find((key) => key === query.get("origin")),
    days: Number(query.get("days")) || undefined,
    drill: query.get("drill") ?? undefined,
  };
}

/**
 * A select that keeps its choice in the address's query.
 * @param {string} label
 * @param {string} key
 * @param {Choices} choices
 * @param {string | undefined} value
 */
export function querySelect(label, key, choices, value) {
  return bareSelect(label, choices, value ?? "", (chosen) => {
    const [path, text] = location.hash.split("?");
    const query = new URLSearchParams(text);
    if (chosen) query.set(key, chosen);
    else query.delete(key);
    location.hash = `${path}?${query}`;
  });
}

/**
 * The page's own filters, the period and the kind of board, and a warning for times that are not the real thing.
 * @param {{ origin: Origin, origins: Origin[] }} answer
 * @param {URLSearchParams} query
 * @param {import("../lib/dom.js").Leaf[]} own
 */
export function filters({ origin, origins: used }, query, ...own) {
  /** @type {Choices} */
  const boards = [...new Set([...used, origin])].map((key) => [key, origins[key][0]]);
  const caveat = origins[origin][1];
  return [
    h(
      "div",
      { class: "reflex-filters no-print" },
      own,
      querySelect("Period", "days", periods, query.get("days") ?? ""),
      boards.length > 1 && querySelect("Kind of board", "origin", boards, origin),
    ),
    caveat && notice("info", caveat),
  ];
}

/**
 * A trend's sentence, coloured only where it is sure.
 * @param {Pick<Api.TrendReport, "verdict" | "sentence">} trend
 */
export function trendNote({ verdict, sentence }) {
  return verdict !== "too_few_days" && h("small", { class: `trend-${verdict}` }, sentence);
}
