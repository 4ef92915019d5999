// One activity. It is also the summary that follows a ride, so it opens with how that went.

import { feelCard, hasJustEnded } from "../coach/feel.js";
import { ergOverview, splitsCard } from "../erg/results.js";
import { isErgPiece } from "../erg/words.js";
import { api } from "../lib/api.js";
import { words } from "../lib/areas.js";
import { allAthletes } from "../lib/athlete.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { playFanfare } from "../lib/fanfare.js";
import { formatNumber, isKnown, sentence } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { storageNotice } from "../lib/storage-notice.js";
import { showError, toast } from "../lib/toast.js";
import { button, notice } from "../lib/ui.js";
import { roadResult } from "../roads/result.js";
import { resumeRide } from "../start/start.js";
import { lastTimeCard, plannedCard } from "./comparisons.js";
import { distributionCards } from "./distributions.js";
import { downloadButtons } from "./downloads.js";
import { bestsCard, intervalsCard } from "./efforts.js";
import { editActivity, notesCard } from "./forms.js";
import { testCard } from "./ftp-test.js";
import { activityBadges } from "./labels.js";
import { createRoadCard } from "./map.js";
import { overview } from "./overview.js";
import { duplicateNotice, recordingsCard } from "./recordings.js";
import { createTimeline } from "./timeline.js";
import { activityTime, activityTitle } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */

/** @type {import("../lib/page.js").Render} */
export async function render(root, { id = "last" }, signal) {
  const storage = await api.get("/api/storage");
  const loading = Promise.all([
    api.get("/api/activities/{id}", { id }),
    api.get("/api/activities/{id}/samples", { id }),
    loadStyle("activity/activity.css"),
  ]);
  const [activity, samples] = await loading.catch((error) => {
    if (!storage.warning) throw error;
    throw new Error(`${storage.warning}. An activity that has just ended joins the history once that is mended`);
  });
  const [road, result, feel] = await Promise.all([createRoadCard(activity, signal), roadResult(activity, signal), feelCard(activity)]);
  const isErg = isErgPiece(activity);
  const summary = isErg ? await ergOverview(activity) : overview(activity);
  const timeline = samples.t_s.length > 1 && createTimeline(activity, samples, signal, road?.markTime);
  const isEditable = activity.state !== "riding" && !activity.deleted;
  /** @type {(...cards: import("../lib/dom.js").Child[]) => HTMLElement} */
  const columns = (...cards) => h("div", { class: "columns even" }, ...cards);
  fill(
    root,
    heading(activity, isEditable),
    storageNotice(storage),
    stateNotice(activity),
    duplicateNotice(activity),
    testCard(activity),
    result,
    hasJustEnded(activity) ? [feel, summary] : [summary, feel],
    warningsNotice(activity),
    isErg ? splitsCard(activity, timeline ? timeline.zoomTo : undefined) : columns(plannedCard(activity), lastTimeCard(activity)),
    road?.element,
    timeline && timeline.element,
    timeline && !isErg && activity.intervals.length > 1 && intervalsCard(activity, timeline.zoomTo),
    columns(distributionCards(activity, signal)),
    columns(!isErg && activity.best_efforts.length > 0 && bestsCard(activity), isEditable && notesCard(activity)),
    recordingsCard(activity),
    h("small", null, footnote(activity)),
  );
  if (summary.querySelector(".new-bests")) playFanfare(activity.id);
}

/**
 * @param {Activity} activity
 * @param {boolean} isEditable
 */
function heading(activity, isEditable) {
  const byline = [activityTime(activity), allAthletes().length > 1 && activity.athlete].filter(Boolean).join(" · ");
  const title = [
    h("h1", null, activityTitle(activity)),
    h("div", { class: "row muted" }, h("span", null, byline), activityBadges(activity)),
  ];
  const actions = [
    ...downloadButtons(activity),
    isEditable && button("Edit", () => editActivity(activity), { icon: "edit", iconOnly: true }),
    isEditable && button("Delete", () => remove(activity), { icon: "trash", iconOnly: true }),
  ];
  return h("header", { class: "page-header activity-heading" }, h("div", null, title), h("div", { class: "row" }, actions));
}

/** @param {Activity} activity */
async function undelete({ id }) {
  await api.post("/api/activities/{id}/undelete", {}, { id });
  const address = `#/activities/${id}`;
  if (location.hash === address) await redrawPage();
  else location.assign(address);
}

/** @param {Activity} activity */
async function remove(activity) {
  await api.delete("/api/activities/{id}", { id: activity.id });
  location.assign(`#/history?month=${activity.day.slice(0, 7)}`);
  const undo = { label: "Undo", run: () => undelete(activity).catch(showError) };
  toast(`Deleted “${activityTitle(activity)}”.`, { action: undo });
}

/** @param {Activity} activity */
function stateNotice(activity) {
  const { id, deleted, state, origin } = activity;
  if (deleted) return notice("warning", "This activity is deleted.", button("Bring it back", () => undelete(activity)));
  if (state === "riding") return notice("info", `This ${words().session} is still going.`, button("Refresh", redrawPage));
  if (state === "interrupted") {
    return notice(
      "warning",
      `This ${words().session} was interrupted. All that you did is saved.`,
      button("Resume", () => resumeRide(id), { kind: "primary" }),
      button("Finish and save", () => api.post("/api/rides/{id}/finish", {}, { id }).then(redrawPage)),
    );
  }
  if (origin !== "demo" && origin !== "replay") return false;
  const rest = origin === "demo" ? " and totals. It counts for fitness only until your first real activity" : ", totals and fitness";
  return notice("info", `A ${origin} ${isErgPiece(activity) ? "piece" : words().session} is kept apart from your own bests${rest}.`);
}

/** @param {Activity} activity */
function warningsNotice({ warnings = [] }) {
  const lines = warnings.map((warning) => h("span", { class: "notice-detail" }, sentence(warning)));
  return lines.length > 0 && notice("warning", [h("b", null, "The file was read with warnings."), lines]);
}

/** @param {Activity} activity */
function footnote(activity) {
  const { ftp_w: ftp, w_prime: model, devices } = activity;
  const highest = !isErgPiece(activity) && activity.max_power_w;
  const source = model?.is_fitted ? "fitted to the 90 days up to this ride" : "assumed from FTP";
  const names = [...new Set(devices.map((device) => device.name))];
  const parts = [
    highest && isKnown(ftp) && `Judged by an FTP of ${formatNumber(ftp, 0, "W")}.`,
    highest &&
      model &&
      `W′ balance takes a critical power of ${model.critical_power_w} W and a W′ of ${model.w_prime_kj} kJ, ${source}.`,
    names.length > 0 && `Devices: ${names.join(", ")}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
