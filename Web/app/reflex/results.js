// One athlete's results: graphs over time beside weight, each target's figures, and the list.

import { api, apiUrl } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { createChart } from "../lib/chart.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { formatDate, formatDateTime, formatNumber, units } from "../lib/format.js";
import { button, card, emptyState, select, table } from "../lib/ui.js";
import {
  formatMs,
  formatPercent,
  originChoice,
  scoreCells,
  scoreHeadings,
  scoreStats,
  tabbedHeader,
  targetLabel,
  targetName,
} from "./parts.js";

/**
 * @typedef {import("./parts.js").Score} Score
 * @typedef {Api.ScoreByTarget} Scores
 * @typedef {Api.DrillHistoryEntry} Result
 * @typedef {import("../lib/chart.js").Series} Series
 */

const listLength = 20;

/**
 * @param {HTMLElement} root
 * @param {import("./parts.js").Origin | undefined} wanted The kind of board. Absent: that of the latest result.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function renderResults(root, wanted, signal) {
  const { results, overall, origins } = await api.get("/api/reflex/results", { origin: wanted });
  const origin = wanted ?? origins[0] ?? "real";
  if (origin !== (wanted ?? "real")) return renderResults(root, origin, signal);

  const { control, caveat } = originChoice("results", origin);
  const download = button("CSV", apiUrl("/api/reflex/export"), { icon: "download", download: true });
  const header = tabbedHeader("results", origins.length > 0 && download, control);
  if (results.length === 0) {
    const text = `${currentAthlete().name} has run no drill on this kind of board.`;
    const run = button("Choose a drill", "#/reflex", { kind: "primary" });
    fill(root, header, emptyState("chart", "No results yet", text, run));
    return;
  }

  /** @param {Result} result */
  async function remove(result) {
    const text = `${result.name}, ${formatDateTime(result.start)}. This cannot be undone.`;
    if (!(await confirmDialog("Delete this result?", text, "Delete"))) return;
    await api.delete("/api/reflex/results/{id}", { id: result.id });
    await renderResults(root, origin, signal);
  }

  const byTarget = overall.targets.map((score) => [targetLabel(score.target), ...scoreCells(score)]);
  const latest = results.slice(-listLength).reverse();
  fill(
    root,
    header,
    caveat,
    graphs(results, overall, signal),
    h(
      "div",
      { class: "columns" },
      card("By target", h("div", { class: "reflex-table" }, table(["Target", ...scoreHeadings], byTarget))),
      card(
        "Latest drills",
        h(
          "ul",
          { class: "list" },
          latest.map((result) => resultRow(result, () => remove(result))),
        ),
      ),
    ),
  );
}

/**
 * @param {Result} result
 * @param {() => unknown} remove
 */
function resultRow(result, remove) {
  const cut = result.steps < result.planned_steps && ` · ${result.steps} of ${result.planned_steps} steps`;
  return h(
    "li",
    null,
    h(
      "div",
      { class: "grow" },
      h("div", { class: "truncate" }, result.name),
      h("small", null, formatDateTime(result.start), cut),
    ),
    h("b", null, formatMs(result.median_ms)),
    h("span", { class: "muted" }, formatPercent(result.accuracy_percent)),
    button("Delete", remove, { kind: "quiet", icon: "trash", iconOnly: true }),
  );
}

/**
 * Drills stand evenly along the x axis, since those of one evening would otherwise fall on one spot.
 * @param {Result[]} results
 * @param {Scores} overall
 * @param {AbortSignal} signal
 */
function graphs(results, overall, signal) {
  const { factor, unit } = units().mass;
  /** @type {Series} */
  const weight = {
    label: `Weight (${unit})`,
    color: "--altitude",
    y: results.map((result) => result.mass_kg && result.mass_kg * factor),
    dashed: true,
    right: true,
    format: (value) => formatNumber(value, 1),
  };
  const weights = results.some((result) => result.mass_kg) ? [weight] : [];
  const days = results.map((result) => formatDate(result.start));
  const axis = {
    /** @type {[number, number]} */
    xRange: [-0.5, results.length - 0.5],
    xTicks: [...days.keys()].filter((index) => days[index] !== days[index - 1]),
    formatX: (/** @type {number} */ index) => days[Math.round(index)] ?? "",
    fromZero: false,
  };
  const [stats, times, steadiness] = [
    h("div"),
    createChart({ series: [] }, { label: "Reaction time of each drill, beside weight", signal }),
    createChart({ series: [] }, { label: "Spread and accuracy of each drill", signal }),
  ];

  /** @param {string} choice A target's number, or nothing for all. */
  function show(choice) {
    /** @param {Scores} scores */
    const pick = (scores) =>
      choice ? scores.targets.find((score) => score.target === Number(choice)) : scores;
    /** @type {(label: string, key: keyof Score, color: string) => Series} */
    const line = (label, key, color) => {
      const y = results.map((result) => pick(result)?.[key]);
      // A line needs two neighbours, and a drill may lack this target.
      const isLine = y.length > 1 && !y.includes(undefined);
      return { label, color, y, kind: isLine ? "line" : "dots", format: formatNumber };
    };
    const [median, best] = [
      line("Median (ms)", "median_ms", "--power"),
      line("Best (ms)", "best_ms", "--cadence"),
    ];
    const spread = line("Spread (ms)", "spread_ms", "--speed");
    const accuracy = { ...line("Accuracy (%)", "accuracy_percent", "--good"), right: true };
    fill(stats, scoreStats(pick(overall) ?? {}));
    times.update({ ...axis, series: [median, best, ...weights] });
    steadiness.update({ ...axis, fromZero: true, series: [spread, accuracy] });
  }

  show("");
  const targets = overall.targets.map(
    ({ target }) => /** @type {[string, string]} */ ([String(target), targetName(target)]),
  );
  const choice = select([["", "All targets"], ...targets], "", show);
  choice.setAttribute("aria-label", "Target");
  const count = `${results.length} ${results.length === 1 ? "drill" : "drills"}`;
  return h(
    "section",
    { class: "card stack reflex-graphs" },
    h(
      "div",
      { class: "spread" },
      h("h2", { class: "truncate" }, `${currentAthlete().name}, ${count}`),
      choice,
    ),
    stats,
    h("div", { class: "columns" }, times.element, steadiness.element),
  );
}
