// How one boxer is getting on. Printed, it is their one-page report.

import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { counted, formatDate, formatDateTime, formatNumber, units } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, card, emptyState, knownStats, pageHeader } from "../lib/ui.js";
import { describeBoxer, downloads, editBoxer } from "./boxers.js";
import { dayChart } from "./day-chart.js";
import { filterOf, filters, periodName, querySelect, trendNote } from "./parts.js";
import { askForTargets, hasSides, targetLabel } from "./targets.js";
import { describeScore, formatMark, formatMs, formatPercent } from "./words.js";

/** @typedef {Api.BoxerProgress} Progress */

/**
 * @param {HTMLElement} root
 * @param {number} id The athlete's.
 * @param {URLSearchParams} query
 */
export async function renderProgress(root, id, query) {
  const filter = filterOf(query);
  const [progress, roster] = await Promise.all([
    api.get("/api/reflex/progress", { ...filter, athlete_id: id }),
    api.get("/api/reflex/boxers"),
    loadStyle("reflex/report.css"),
  ]);
  const boxer = roster.boxers.find(({ athlete_id }) => athlete_id === id);
  const hasResults = progress.complete_results > 0;
  const chosen = progress.drills.find(({ key }) => key === filter.drill);
  /** @type {import("./parts.js").Choices} */
  const drills = progress.drills.map(({ key, name }) => [key, name]);
  const about = [boxer?.group, boxer && describeBoxer(boxer)].filter(Boolean).join(" · ");
  const printed = new Date().toLocaleDateString(undefined, { dateStyle: "medium" });
  const covered = `${chosen?.name ?? "All drills"} · ${periodName(filter.days)} to ${printed}`;
  root.classList.add("reflex-report");
  fill(
    root,
    pageHeader(
      progress.name,
      boxer && button("Edit", () => editBoxer(boxer, roster), { icon: "edit", iconOnly: true }),
      hasResults && button("Print", () => print()),
    ),
    h("p", { class: "muted" }, about, h("span", { class: "print-only" }, `${about && " · "}${covered}`)),
    progress.origins.length > 0 && filters(progress, query, querySelect("Drill", "drill", [["", "All drills"], ...drills], chosen?.key)),
    hasResults
      ? [trendCard(progress, Boolean(chosen)), h("div", { class: "reflex-findings" }, sidesCard(progress), targetsCard(progress), roundsCard(progress), bestsCard(progress), weightCard(progress))]
      : emptyState("chart", "No results yet", "Progress shows once a drill has been finished.", button("Start a class", "#/reflex", { kind: "primary" })),
    boxer?.notes && card("Notes", h("p", { class: "reflex-notes" }, boxer.notes)),
    progress.latest.length > 0 && [latestCard(progress), downloads({ athlete_id: id })],
  );
}

/**
 * @param {Progress} progress
 * @param {boolean} isOneDrill
 */
function trendCard({ trend, score, complete_results, level_drill, drills }, isOneDrill) {
  const { change, days, verdict, sentence } = trend;
  const unit = trend.unit === "ms" ? "ms" : "pts";
  const margin = formatNumber(change?.margin, 0, unit);
  const basis = `${counted(complete_results, "turn")} on ${counted(days.length, "day")}`;
  const doubt = verdict === "unclear" ? `The line moves by ${formatNumber(Math.abs(change?.value ?? 0), 0, unit)}, give or take ${margin}` : `Give or take ${margin}`;
  const isMixed = !isOneDrill && drills.length > 1;
  const levelled = isMixed ? `, at the level of ${level_drill}` : "";
  const key = `A dot is a day's ${trend.unit === "ms" ? "median time" : "points"}${levelled}.${change ? " The band is where the trend lies, with 95% confidence." : ""}`;
  return h(
    "section",
    { class: "card stack" },
    h("div", null, h("h2", { class: `answer trend-${verdict}` }, sentence), h("p", { class: "muted" }, change ? `${doubt}, from ${basis}.` : `So far: ${basis}.`)),
    days.length > 1 && [dayChart(days, { label: sentence, unit, leastRange: unit === "ms" ? 60 : 6 }), h("small", null, key)],
    knownStats(
      [
        [isMixed ? "Median of all drills" : "Median", score.median_ms, formatMs],
        ["Accuracy", score.accuracy_percent, formatPercent],
        ["Fastest hit", score.best_ms, formatMs],
        ["False starts a turn", score.false_starts / complete_results, (count) => formatNumber(count, 1)],
      ],
      "large",
    ),
  );
}

/**
 * Bars from zero, each as long as its time.
 * @param {{ label: import("../lib/dom.js").Child, ms?: number, note?: string, isWeak?: boolean }[]} rows
 */
function bars(rows) {
  const longest = Math.max(...rows.map(({ ms }) => ms ?? 0));
  const items = rows.map(({ label, ms, note, isWeak }) => {
    const style = { "--share": `${(100 * (ms ?? 0)) / longest || 0}%`, "--zone": isWeak ? "var(--zone-5)" : "var(--power)" };
    return h("li", { style }, h("span", { class: "grow" }, label), h("small", null, note), h("b", null, formatMs(ms)));
  });
  return h("ul", { class: "meters" }, items);
}

/** @param {number | undefined} percent */
const hitShare = (percent) => `${formatPercent(percent)} hit`;

/** @param {Progress} progress */
function sidesCard({ sides, sides_sentence }) {
  const title = "Left against right";
  if (!hasSides()) {
    const name = button("Name targets", async () => (await askForTargets()) && redrawPage());
    return h("div", { class: "no-print" }, card(title, h("p", null, "Give the targets their sides to see this."), name));
  }
  const rows = sides.map((side) => ({ label: side.name === "left" ? "Left" : "Right", ms: side.levelled_ms, note: hitShare(side.accuracy_percent) }));
  return rows.length > 0 && card(title, h("p", null, sides_sentence ?? "Too few hits to tell"), bars(rows));
}

/** @param {Progress} progress */
function targetsCard({ targets, weakest_target, weakest_sentence }) {
  const rows = targets.map(({ target = 0, levelled_ms, accuracy_percent }) => ({
    label: targetLabel(target),
    ms: levelled_ms,
    note: hitShare(accuracy_percent),
    isWeak: target === weakest_target,
  }));
  return rows.length > 0 && card("Targets", h("p", null, weakest_sentence ?? "No target is clearly weak"), bars(rows));
}

/** @param {Progress} progress */
function roundsCard({ rounds, rounds_sentence, rounds_drill }) {
  const rows = rounds.map(({ round, median_ms, heart_rate_bpm }) => ({
    label: `Round ${round + 1}`,
    ms: median_ms,
    note: heart_rate_bpm ? formatNumber(heart_rate_bpm, 0, "bpm") : undefined,
  }));
  return rows.length > 0 && card("Over the rounds", h("p", null, rounds_sentence ?? "Too few hits to tell"), bars(rows), h("small", null, `Drill: ${rounds_drill}`));
}

/** @param {Progress} progress */
function bestsCard({ drills }) {
  const rows = drills.map((drill) =>
    h(
      "li",
      null,
      h("span", { class: "grow" }, h("span", null, drill.name), trendNote(drill) || h("small", null, counted(drill.results, "turn"))),
      h("b", null, formatMark(drill.best), h("small", null, formatDate(drill.best_day))),
    ),
  );
  return card("Bests", h("ul", { class: "list reflex-queue reflex-bests" }, rows), h("small", null, "A score in ms is the median divided by the accuracy."));
}

/** @param {Progress} progress */
function weightCard({ weights }) {
  const { unit, factor } = units().mass;
  const days = weights.map(({ day, value }) => ({ day, value: value * factor }));
  return days.length > 1 && card("Weight", dayChart(days, { label: "Weight by date", unit, leastRange: 3 }));
}

/** @param {Progress} progress */
function latestCard({ latest }) {
  const rows = latest.map((result) => {
    const remove = async () => {
      if (!(await confirmDialog("Delete this result?", `${result.name}, ${formatDateTime(result.start)}`, "Delete"))) return;
      await api.delete("/api/reflex/results/{id}", { id: result.id });
      await redrawPage();
    };
    const beats = result.rounds.flatMap(({ heart_rate_bpm }) => heart_rate_bpm ?? []).join(", ");
    const about = [formatDateTime(result.start), describeScore(result), beats && `${beats} bpm`].filter(Boolean).join(" · ");
    return h(
      "li",
      null,
      h("span", { class: "grow" }, h("span", null, result.name), h("small", null, about)),
      result.is_complete ? h("b", null, formatMark(result.mark)) : h("span", { class: "badge" }, "Stopped"),
      button("Delete", remove, { kind: "quiet", icon: "trash", iconOnly: true }),
    );
  });
  return h("details", { class: "card no-print" }, h("summary", null, "Latest turns"), h("ul", { class: "list reflex-queue" }, rows));
}
