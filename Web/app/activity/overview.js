// The top of an activity's page: a sentence, a few large figures and the new bests. The rest is a tap away.

import { h } from "../lib/dom.js";
import { counted, effortLength, formatChange, formatClock, formatHeight, formatNumber, inUnit, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { sportOf } from "../lib/sports.js";
import { button, knownStats, notice } from "../lib/ui.js";
import { zoneStyle } from "./labels.js";
import { listed, loadSources, verdict } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */
/** @typedef {import("../lib/ui.js").Figure} Figure */

const largeCount = 4;
const bestsShown = 4;

/** @param {Activity} activity */
export function overview(activity) {
  const { leading, others } = figures(activity);
  const large = leading.filter(([, value]) => value).slice(0, largeCount);
  const rest = [...leading.filter((figure) => !large.includes(figure)), ...others].filter(([, value]) => isKnown(value));
  const label = activity.zone_name && h("span", { class: "zone-label" }, `Z${activity.zone} ${activity.zone_name}`);
  return h(
    "section",
    { class: "card stack overview", "aria-label": "Summary", style: zoneStyle(activity) },
    h("div", { class: "spread" }, h("p", { class: "answer" }, verdict(activity)), label),
    knownStats(large, "large"),
    newBests(activity),
    missingValues(activity),
    rest.length > 0 && h("details", null, h("summary", null, "All figures"), knownStats(rest, "explained")),
  );
}

/**
 * `leading` holds the candidates for the large figures, the most telling first.
 * @param {Activity} activity
 * @returns {{ leading: Figure[], others: Figure[] }}
 */
function figures(activity) {
  const { moving_s: seconds, duration_s: elapsed, distance_m: metres, load_kind: loadKind } = activity;
  const sport = sportOf(activity.sport);
  // Some devices record a power of 0 when they have no meter.
  /** @type {Partial<Activity>} */
  const power = activity.average_power_w ? activity : {};
  const loadNote = loadKind && `${loadSources[loadKind]} · TSS in other apps`;
  /** @type {Record<string, Figure>} */
  const all = {
    time: ["Time", seconds, formatClock],
    distance: ["Distance", metres || undefined, sport.formatDistance],
    speed: [`Average ${sport.speed.label.toLowerCase()}`, metres ? metres / seconds : undefined, sport.speed.format],
    ascent: ["Ascent", activity.ascent_m || undefined, formatHeight],
    weighted: ["Weighted power", power.weighted_power_w, inUnit("W"), "Normalized Power in other apps"],
    power: [activity.power_estimated ? "Estimated power" : "Average power", power.average_power_w, inUnit("W")],
    heartRate: ["Average heart rate", activity.average_heart_rate_bpm, inUnit("bpm")],
    load: ["Load", activity.load, formatNumber, loadNote],
    calories: ["Calories", activity.energy_kcal || undefined, inUnit("kcal"), energySources[activity.energy_kind ?? "power"]],
  };
  const isOnTrainer = activity.sport === "cycling" && !activity.has_positions && Boolean(power.average_power_w);
  const effort = activity.sport !== "cycling" && metres ? all.speed : power.weighted_power_w ? all.weighted : all.heartRate;
  const first = isOnTrainer ? [all.time, all.weighted, all.heartRate, all.load] : [all.time, all.distance, effort, all.load];
  return {
    leading: [...new Set([...first, all.power, all.calories, ...Object.values(all)])],
    others: [
      ["With pauses", elapsed > seconds + 30 ? elapsed : undefined, formatClock],
      ["Highest power", power.max_power_w, inUnit("W")],
      ["Intensity", power.intensity, inUnit("", 2), "weighted power over FTP"],
      ["Work", power.work_kj, inUnit("kJ")],
      ["Highest heart rate", activity.max_heart_rate_bpm, inUnit("bpm")],
      [sport.cadence.label, activity.average_cadence_rpm, inUnit(sport.cadence.unit)],
      ["Lowest W′", power.w_prime?.lowest_balance_kj, inUnit("kJ", 1), "what was left for hard efforts"],
      ["RMSSD", activity.rmssd_ms, inUnit("ms", 1), "heart rate variability"],
    ],
  };
}

const energySources = { power: "from power", heart_rate: "from heart rate", stated: "as given" };

/** @param {Activity} activity */
function newBests({ new_bests: bests }) {
  if (bests.length === 0) return false;
  const chips = bests.slice(-bestsShown).map(({ duration_s: seconds, power_w: watts, previous_best_w: before }) => {
    const gain = isKnown(before) && h("small", null, formatChange(watts - before));
    return h("li", null, `${effortLength(seconds)} `, h("b", null, formatNumber(watts, 0, "W")), " ", gain);
  });
  const title = h("b", null, icon("trophy"), counted(bests.length, "new best"));
  return h("div", { class: "new-bests" }, title, h("ul", null, chips));
}

const assumptions = { max_heart_rate: "maximum heart rate", age: "birth date", mass: "weight" };

/**
 * Says what the athlete could fill in to get a missing figure, or a better one.
 * @param {Activity} activity
 */
function missingValues({ assumed = [], ftp_w: ftp, max_power_w: highest, load, sport }) {
  if (highest && !isKnown(ftp) && ["cycling", "rowing"].includes(sport)) {
    const text = "With an FTP for this sport, you would also see intensity, power zones and a load from power.";
    return notice("info", text, button("Set FTP", "#/athletes"));
  }
  if (assumed.length > 0) {
    const text = `The figures from heart rate rest on a guess at your ${listed(assumed.map((key) => assumptions[key]))}.`;
    return notice("info", text, button("Fill in", "#/athletes"));
  }
  return !isKnown(load) && notice("info", "Give your perceived effort below, and this will have a load and count towards fitness.");
}
