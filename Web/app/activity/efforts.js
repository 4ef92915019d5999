// An activity's intervals, and its best efforts.

import { h } from "../lib/dom.js";
import { effortLength, formatChange, formatClock, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { sportOf } from "../lib/sports.js";
import { card, cardWithControls, segmented, table } from "../lib/ui.js";
import { zoneStyle } from "./labels.js";
import { lapNames } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */
/** @typedef {Activity["intervals"][number]} Interval */

/**
 * Whether the intervals divide into work and rest.
 * @param {Interval[]} intervals
 */
export const hasWorkAndRest = (intervals) => intervals.some((each) => each.is_work) && intervals.some((each) => !each.is_work);

/**
 * @param {Activity} activity
 * @param {(from: number, to: number) => void} zoomTo
 */
export function intervalsCard({ intervals, sport: key, has_positions: isOnRoad }, zoomTo) {
  const sport = sportOf(key);
  const hasPower = intervals.some((each) => each.average_power_w);
  /** @type {[heading: string, read: (interval: Interval) => number | undefined, format: (value: number) => string][]} */
  const all = [
    ["Time", (each) => each.moving_s, formatClock],
    ["Power", (each) => (hasPower ? each.average_power_w : undefined), inUnit("W")],
    ["Target", (each) => each.target_w, inUnit("W")],
    ["Off by", (each) => each.target_error_percent, (value) => formatChange(value, 1, "%")],
    ["On target", (each) => each.on_target_percent, inUnit("%")],
    ["Heart rate", (each) => each.average_heart_rate_bpm || undefined, formatNumber],
    [sport.cadence.label, (each) => each.average_cadence_rpm || undefined, formatNumber],
    ["Distance", (each) => (isOnRoad || key !== "cycling" ? each.distance_m : undefined), sport.formatDistance],
    [sport.speed.label, (each) => (isOnRoad || key !== "cycling" ? (each.distance_m ?? NaN) / each.moving_s : undefined), sport.speed.format],
  ];
  const columns = all.filter(([, read]) => intervals.some((each) => isKnown(read(each))));
  const isDivided = hasWorkAndRest(intervals);
  const [names, hasRounds] = [lapNames(intervals), intervals.some((each) => each.round)];
  const rows = intervals.map((interval, index) => {
    const attributes = {
      class: isDivided && (interval.is_work ? "work" : "rest"),
      style: zoneStyle(interval),
      "aria-label": `Zoom to ${hasRounds ? names[index].toLowerCase() : `interval ${index + 1}`}`,
      onclick: () => zoomTo(interval.from_s ?? 0, interval.to_s ?? 0),
    };
    const name = [isDivided && !hasRounds && names[index], interval.zone && `Z${interval.zone}`].filter(Boolean).join(" ");
    return [h("button", attributes, h("u", null, hasRounds ? names[index] : index + 1), name), ...columns.map(([, read, format]) => format(read(interval) ?? NaN))];
  });
  const body = h("div", { class: "intervals" }, table(["", ...columns.map(([heading]) => heading)], rows));
  /** @type {[string, string][]} */
  const views = [["all", "All"], ["work", hasRounds ? "Rounds" : "Work"]];
  const chooser = isDivided && segmented("Intervals to show", views, "all", (view) => body.classList.toggle("work-only", view === "work"));
  const hasTargets = intervals.some((each) => isKnown(each.target_w));
  return cardWithControls(
    hasRounds ? "Rounds" : "Intervals",
    chooser,
    body,
    hasTargets && h("small", null, "“On target” is the share of the time within 5% or 10 W of the target."),
  );
}

/** @param {Activity} activity */
export function bestsCard({ best_efforts: efforts }) {
  const hasEarlier = efforts.some((effort) => isKnown(effort.previous_best_w));
  const rows = efforts.map(({ duration_s: seconds, power_w: watts, previous_best_w: before, is_new_best: isBest }) => [
    effortLength(seconds),
    h("b", null, formatNumber(watts, 0, "W")),
    hasEarlier && formatNumber(before, 0, "W"),
    isBest ? h("span", { class: "badge accent" }, "New best") : before ? h("span", { class: "muted" }, formatNumber((100 * watts) / before, 0, "%")) : "",
  ]);
  return card("Best efforts", h("div", { class: "figure-table" }, table(["Length", "Power", hasEarlier && "Best before", ""], rows)));
}
