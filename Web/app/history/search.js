// The history's search and filters, and the activities that match them.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalised, sportChoices } from "../lib/sports.js";
import { bareSelect, button, card, emptyState } from "../lib/ui.js";
import { activityRow, totalsRow } from "./parts.js";
import { settings } from "./view.js";

/** @typedef {import("./view.js").View} View */

const pageSize = 40;
const typingPauseMs = 150;

/**
 * @param {View} view
 * @param {string[]} sports
 * @param {number[]} years
 * @param {import("./parts.js").Go} go
 */
export function searchBar(view, sports, years, go) {
  const words = h("input", { type: "search", value: view.words, maxlength: 200, placeholder: "Search names and notes", "aria-label": "Search the history" });
  let timer = 0;
  words.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => go({ words: words.value }), typingPauseMs);
  });
  /** @type {(key: "sport" | "setting" | "during", label: string, none: string, choices: [string, string][]) => HTMLElement} */
  const filter = (key, label, none, choices) => bareSelect(label, [["", none], ...choices], view[key], (value) => go({ [key]: value }));
  return h(
    "div",
    { class: "history-search", role: "search" },
    words,
    filter("sport", "Sport", "All sports", sportChoices([...sports, view.sport].filter(Boolean))),
    filter("setting", "Place", "Anywhere", settings.map((each) => [each, capitalised(each)])),
    filter("during", "Year", "Any year", [...new Set([...years.map(String), view.during])].filter(Boolean).map((year) => [year, year])),
  );
}

/** @param {View} view */
export async function searchView({ words, sport, setting, during }) {
  const query = {
    q: words.trim() || undefined,
    sport: sport || undefined,
    setting: settings.find((each) => each === setting),
    from: during ? `${during}-01-01` : undefined,
    to: during ? `${during}-12-31` : undefined,
    limit: pageSize,
  };
  const first = await api.get("/api/activities", { ...query, totals: true });
  if (first.activities.length === 0) return emptyState("search", "No activity matches", "Try fewer words, or take a filter off.");
  const list = h("div", { class: "list" }, first.activities.map(activityRow));
  const pages = [first];
  const more = button("Show more", async () => {
    const page = await api.get("/api/activities", { ...query, before: pages[pages.length - 1].next });
    list.append(...page.activities.map(activityRow));
    pages.push(page);
    more.hidden = !page.next;
  });
  return card("Matches", first.totals && totalsRow(first.totals), list, first.next && more);
}
