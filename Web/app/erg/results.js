// An erg's result: its figures, the bests that it set, and its splits.

import { api } from "../lib/api.js";
import { h, loadStyle } from "../lib/dom.js";
import { formatClock, formatDate, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { formatMetres, formatPace, formatTenths, grouped, paceUnit, resultText } from "../lib/pace.js";
import { sportOf } from "../lib/sports.js";
import { card, knownStats, notice, table } from "../lib/ui.js";
import { fastestSplit, gainText, resultLine } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */
/** @typedef {Api.ErgSplitReport} Split */

/** @param {Activity} activity */
export async function ergOverview(activity) {
  const { id, pace_distance_m: paceMetres, rest_s: rest } = activity;
  const [{ bests }, last] = await Promise.all([
    api.get("/api/activities/{id}/erg-bests", { id }),
    activity.last_time && api.get("/api/activities/{id}", { id: activity.last_time.id }),
    loadStyle("erg/erg.css"),
  ]);
  const rate = sportOf(activity.sport).cadence;
  const hasStrokes = rate.unit === "spm";
  const large = knownStats(
    [
      [rest ? "Work time" : "Time", activity.work_s, formatTenths],
      [rest ? "Work distance" : "Distance", activity.work_m, formatMetres],
      ["Pace", activity.pace_s, (pace) => formatPace(pace, paceMetres)],
      [rate.label, activity.rate, inUnit(rate.unit)],
    ],
    "large",
  );
  const others = knownStats([
    ["Power", activity.work_power_w, inUnit("W")],
    ["Calories", activity.energy_kcal, inUnit("kcal")],
    ["Heart rate", activity.work_heart_rate_bpm, inUnit("bpm"), rest ? "in the work" : undefined],
    ["Drag factor", activity.drag_factor, formatNumber],
    ["Strokes", hasStrokes ? activity.stroke_count : undefined, grouped],
    ["Each stroke", hasStrokes ? activity.metres_per_stroke : undefined, inUnit("m", 1)],
    ["Rest", rest || undefined, formatClock, activity.rest_m ? `and ${formatMetres(activity.rest_m)}` : undefined],
    ["Load", activity.load, formatNumber],
  ]);
  return h(
    "section",
    { class: "card stack overview erg-overview", "aria-label": "Summary" },
    h("div", null, h("p", { class: "answer" }, `${resultLine(activity)}.`), last && lastTimeLine(activity, last)),
    activity.splits_warning && notice("warning", activity.splits_warning),
    large,
    bests.map(({ best, scope, previous }) => {
      const title = !previous && scope === "all_time" ? "Your first" : scope === "all_time" ? "Personal best" : "Season’s best";
      const result = h("span", null, `${best.name}: `, h("b", null, resultText(best)), " ", previous && h("small", null, gainText(best, previous)));
      return h("div", { class: "new-bests" }, h("b", null, icon("trophy"), title), result);
    }),
    others,
  );
}

/**
 * @param {Activity} activity
 * @param {Activity} last Of the same piece, which may have been on another machine, or cut short.
 */
function lastTimeLine(activity, last) {
  if (last.discipline !== activity.discipline) return false;
  const link = h("a", { href: `#/activities/${last.id}` }, formatDate(last.day));
  return h("p", { class: "muted" }, "Last time, on ", link, `: ${resultLine(last)}.`);
}

/**
 * @param {Activity} activity
 * @param {(from: number, to: number) => void} [zoomTo]
 */
export function splitsCard(activity, zoomTo) {
  const { splits = [], pace_distance_m: paceMetres } = activity;
  if (splits.length < 2) return false;
  /** @type {[heading: string, read: (split: Split) => number | undefined, format: (value: number) => string, whole: number | undefined][]} */
  const all = [
    ["Time", (split) => split.duration_s, formatTenths, activity.work_s],
    ["Metres", (split) => split.distance_m, grouped, activity.work_m],
    [paceUnit(paceMetres), (split) => split.pace_s, formatTenths, activity.pace_s],
    [sportOf(activity.sport).cadence.unit, (split) => split.rate, formatNumber, activity.rate],
    ["bpm", (split) => split.heart_rate_bpm, formatNumber, activity.work_heart_rate_bpm],
    ["W", (split) => split.power_w, formatNumber, activity.work_power_w],
    ["kcal", (split) => split.energy_kcal, formatNumber, undefined],
  ];
  const columns = all.filter(([, read]) => splits.some((split) => isKnown(read(split))));
  const fastest = fastestSplit(splits);
  const rows = splits.flatMap((split) => {
    const attributes = {
      class: split === fastest && "fastest",
      "aria-label": `Zoom to ${split.is_interval ? "interval" : "split"} ${split.number}`,
      onclick: () => zoomTo?.(split.start_s, split.start_s + split.duration_s),
    };
    const [time, ...figures] = columns.map(([, read, format]) => format(read(split) ?? NaN));
    const work = [h("button", attributes, h("u", null, split.number)), split.is_estimated ? `≈ ${time}` : time, ...figures];
    const rest = [h("span", { class: "rest" }, "Rest"), formatClock(split.rest_s), split.rest_m ? grouped(split.rest_m) : "", ...columns.slice(2).map(() => "")];
    return split.rest_s ? [work, rest] : [work];
  });
  const total = [h("span", { class: "total" }, activity.rest_s ? "Work" : "All"), ...columns.map(([, , format, whole]) => (isKnown(whole) ? format(whole) : ""))];
  return card(
    splits[0].is_interval ? "Intervals" : "Splits",
    h("div", { class: "figure-table erg-splits" }, table(["", ...columns.map(([heading]) => heading)], [...rows, total])),
    h("small", null, "The fastest is marked. ", sourceText(activity)),
  );
}

/** @param {Activity} activity */
function sourceText({ is_from_monitor: isOwn, splits = [], splits_warning: warning }) {
  if (splits.some((split) => split.is_estimated)) return "Those with ≈ are estimates.";
  if (warning) return "Some are missing.";
  return isOwn ? "These are the monitor’s own figures." : "These are worked out from the recording.";
}
