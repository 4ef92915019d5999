// One activity in depth. It is also the summary that follows a ride.

import { api, apiUrl } from "../lib/api.js";
import { allAthletes, refreshAthletes } from "../lib/athlete.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatClock, formatDistance, formatNumber, formatSpeed, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { redrawPage } from "../lib/page.js";
import { showError, toast } from "../lib/toast.js";
import { button, card, notice, pageHeader, table } from "../lib/ui.js";
import { roadResult } from "../roads/result.js";
import { resumeRide } from "../start/start.js";
import { editActivity, notesCard } from "./activity-edit.js";
import { distributionCards } from "./distributions.js";
import {
  activityBadges,
  activityTime,
  activityTitle,
  effortLength,
  inUnit,
  knownStats,
  storageNotice,
} from "./labels.js";
import { createTimeline } from "./timeline.js";

/** @typedef {import("./labels.js").Summary} Summary */

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} signal
 */
export async function render(root, params, signal) {
  const id = params.id ?? "last";
  const storage = await api.get("/api/storage");
  const loading = Promise.all([api.get("/api/activities/{id}", { id }), api.get("/api/activities/{id}/samples", { id }), loadStyle("history/history.css")]);
  const [ride, samples] = await loading.catch((error) => {
    if (!storage.warning) throw error;
    throw new Error(`${storage.warning}. A ride that has just ended joins the history once that is mended`);
  });
  const timeline = samples.t_s.length > 1 && createTimeline(ride, samples, signal);
  const isEditable = ride.state !== "riding" && !ride.deleted;
  const header = pageHeader(
    activityTitle(ride),
    button("Download FIT", exportUrl(ride, "fit"), { kind: "primary", icon: "download", download: true }),
    button("More downloads", () => showDownloads(ride), { icon: "down", iconOnly: true }),
    isEditable && button("Edit", () => editActivity(ride), { icon: "edit", iconOnly: true }),
    isEditable && button("Delete", () => remove(ride), { icon: "trash", iconOnly: true }),
  );
  const byline = [activityTime(ride), allAthletes().length > 1 && ride.athlete].filter(Boolean).join(" · ");
  fill(
    root,
    h(
      "div",
      { class: "stack activity-heading" },
      header,
      h("div", { class: "row muted" }, h("span", null, byline), activityBadges(ride)),
    ),
    storageNotice(storage),
    stateNotice(ride),
    ftpNotice(ride, Number(params.query.get("ftp"))),
    await roadResult(ride),
    overview(ride),
    timeline && timeline.element,
    timeline && ride.intervals.length > 1 && intervalsCard(ride, timeline.zoomTo),
    h("div", { class: "columns" }, ride.best_efforts.length > 0 && bestsCard(ride), isEditable && notesCard(ride)),
    h("div", { class: "columns distributions" }, distributionCards(ride, signal)),
    h("small", null, footnote(ride)),
  );
}

/** @type {(ride: Summary, format: string) => string} */
const exportUrl = (ride, format) => apiUrl("/api/activities/{id}/export/{format}", { id: ride.id, format });

/** @param {Summary} ride */
function showDownloads(ride) {
  const choices = [
    ["TCX", "For apps that do not read FIT", exportUrl(ride, "tcx")],
    ride.has_positions && ["GPX", "The track, for maps", exportUrl(ride, "gpx")],
    ["CSV", "A row for each second, for spreadsheets", exportUrl(ride, "csv")],
    ride.original_name && ["Original file", ride.original_name, exportUrl(ride, "original")],
    ride.origin !== "imported" && [
      "Device capture",
      "Every packet, without addresses or serial numbers, for a bug report",
      apiUrl("/api/activities/{id}/capture", { id: ride.id }),
    ],
  ];
  const links = choices.filter(Boolean).map(([name, text, href]) => {
    const words = h("div", { class: "grow" }, h("b", null, name), h("div", null, h("small", null, text)));
    return h("a", { href, download: true }, icon("download"), words);
  });
  openDialog("Download", h("div", { class: "list" }, links));
}

/** @param {Summary} ride */
async function undelete(ride) {
  await api.post("/api/activities/{id}/undelete", {}, { id: ride.id });
  const address = `#/activities/${ride.id}`;
  if (location.hash === address) await redrawPage();
  else location.assign(address);
}

/** @param {Summary} ride */
async function remove(ride) {
  await api.delete("/api/activities/{id}", { id: ride.id });
  location.assign(`#/history?month=${ride.day.slice(0, 7)}`);
  toast(`Deleted “${activityTitle(ride)}”.`, { action: { label: "Undo", run: () => undelete(ride).catch(showError) } });
}

/** @param {Summary} ride */
function stateNotice(ride) {
  if (ride.deleted) {
    return notice(
      "warning",
      "This activity is deleted.",
      button("Bring it back", () => undelete(ride)),
    );
  }
  if (ride.state === "riding") {
    return notice("info", "This ride is still going.", button("Refresh", redrawPage));
  }
  if (ride.state === "interrupted") {
    return notice(
      "warning",
      "This ride was interrupted. All that you rode is saved.",
      button("Resume", () => resumeRide(ride.id), { kind: "primary" }),
      button("Finish and save", () => api.post("/api/rides/{id}/finish", {}, { id: ride.id }).then(redrawPage)),
    );
  }
  if (ride.origin !== "demo" && ride.origin !== "replay") return false;
  return notice("info", `A ${ride.origin} ride does not count towards bests, totals or fitness.`);
}

/**
 * Offers a ramp test's result, or asks for an FTP where there is none.
 * @param {Summary} ride
 * @param {number} tested In watts, or 0.
 */
function ftpNotice(ride, tested) {
  if (tested > 0) {
    const watts = Math.round(tested);
    const accept = async () => {
      await api.patch("/api/athletes/{id}", { ftp_w: watts, sport: ride.sport }, { id: ride.athlete_id });
      await refreshAthletes();
      toast(`Your FTP is now ${watts} W.`);
      location.replace(`#/activities/${ride.id}`);
    };
    return notice("info", `The ramp test puts your FTP at ${watts} W.`, button("Use it", accept, { kind: "primary" }));
  }
  if (isKnown(ride.ftp_w) || !ride.max_power_w) return false;
  const text = "With an FTP for this sport, you would also see intensity, load, power zones and W′ balance.";
  return notice("info", text, button("Set FTP", "#/athletes"));
}

/** @param {Summary} ride */
function overview(ride) {
  const hasPauses = ride.duration_s > ride.moving_s + 30;
  // Some devices record a power of 0 when they have no meter.
  const power = ride.max_power_w > 0 ? ride : {};
  const stats = knownStats([
    ["Time", ride.moving_s, formatClock],
    ["With pauses", hasPauses ? ride.duration_s : undefined, formatClock],
    ["Distance", ride.distance_m, formatDistance],
    ["Average speed", ride.distance_m / ride.moving_s, formatSpeed],
    [ride.power_estimated ? "Estimated power" : "Average power", power.average_power_w, inUnit("W")],
    ["Weighted power", power.weighted_power_w, inUnit("W")],
    ["Highest power", power.max_power_w, inUnit("W")],
    ["Intensity", power.intensity, inUnit("", 2)],
    ["Load", power.load, formatNumber],
    ["Work", power.work_kj, inUnit("kJ")],
    ["Calories", power.energy_kcal, inUnit("kcal")],
    ["Heart rate", ride.average_heart_rate_bpm, inUnit("bpm")],
    ["Highest heart rate", ride.max_heart_rate_bpm, inUnit("bpm")],
    [
      ride.sport === "rowing" ? "Stroke rate" : "Cadence",
      ride.average_cadence_rpm,
      inUnit(ride.sport === "rowing" ? "spm" : "rpm"),
    ],
    ["Lowest W′", power.w_prime?.lowest_balance_kj, inUnit("kJ", 1)],
    ["RMSSD", ride.rmssd_ms, inUnit("ms", 1)],
  ]);
  const bests = ride.best_efforts.filter((/** @type {Summary} */ effort) => effort.is_new_best);
  const lengths = bests.map((/** @type {Summary} */ effort) => effortLength(effort.duration_s)).join(", ");
  const praise = bests.length > 0 && h("p", { class: "new-bests" }, icon("trophy"), `New personal best for ${lengths}`);
  return h("section", { class: "card stack overview", "aria-label": "Summary" }, praise, stats);
}

/**
 * @param {Summary} ride
 * @param {(from: number, to: number) => void} zoomTo
 */
function intervalsCard(ride, zoomTo) {
  /** @type {Summary[]} */
  const intervals = ride.intervals;
  const signed = (/** @type {number} */ value) => (value >= 0.05 ? "+" : "") + formatNumber(value, 1, "%");
  /** @type {[heading: string, key: string, format: (value: number) => string][]} */
  const all = [
    ["Time", "moving_s", formatClock],
    ["Target", "target_w", inUnit("W")],
    ["Actual", "average_power_w", inUnit("W")],
    ["Off by", "target_error_percent", signed],
    ["On target", "on_target_percent", inUnit("%")],
    ["Heart rate", "average_heart_rate_bpm", formatNumber],
    [ride.sport === "rowing" ? "Stroke rate" : "Cadence", "average_cadence_rpm", formatNumber],
    ["Distance", "distance_m", formatDistance],
  ];
  const columns = all.filter(([, key]) =>
    intervals.some((interval) => (key.startsWith("average") ? interval[key] > 0 : isKnown(interval[key]))),
  );
  const rows = intervals.map((interval, index) => [
    h(
      "button",
      { "aria-label": `Zoom to interval ${index + 1}`, onclick: () => zoomTo(interval.from_s, interval.to_s) },
      index + 1,
    ),
    ...columns.map(([, key, format]) => format(interval[key])),
  ]);
  const hasTargets = columns.some(([, key]) => key === "target_w");
  return card(
    "Intervals",
    h("div", { class: "intervals" }, table(["", ...columns.map(([heading]) => heading)], rows)),
    hasTargets && h("small", null, "“On target” is the share of the time within 5% or 10 W of the target."),
  );
}

/** @param {Summary} ride */
function bestsCard(ride) {
  const hasEarlier = ride.best_efforts.some((/** @type {Summary} */ effort) => isKnown(effort.previous_best_w));
  const rows = ride.best_efforts.map((/** @type {Summary} */ effort) => [
    effortLength(effort.duration_s),
    h("b", null, formatNumber(effort.power_w, 0, "W")),
    hasEarlier && formatNumber(effort.previous_best_w, 0, "W"),
    effort.is_new_best && h("span", { class: "badge accent" }, "New best"),
  ]);
  return card("Best efforts", table(["Length", "Power", hasEarlier && "Previous best", ""], rows));
}

/** @param {Summary} ride */
function footnote({ ftp_w: ftp, w_prime: model, max_power_w: highest, devices }) {
  const source = model?.is_fitted ? "fitted to the 90 days up to this ride" : "assumed from FTP";
  const names = [...new Set(devices.map((/** @type {Summary} */ device) => device.name))];
  const parts = [
    highest > 0 && isKnown(ftp) && `Judged by an FTP of ${formatNumber(ftp, 0, "W")}.`,
    highest > 0 &&
      model &&
      `W′ balance takes a critical power of ${model.critical_power_w} W and a W′ of ${model.w_prime_kj} kJ, ${source}.`,
    names.length > 0 && `Devices: ${names.join(", ")}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
