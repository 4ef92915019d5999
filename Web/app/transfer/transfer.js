// Import and export: files in, backups, intervals.icu and Apple Health.

import { api, apiUrl } from "../lib/api.js";
import { trains } from "../lib/areas.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { button, card, field, pageHeader } from "../lib/ui.js";
import { dropZone } from "./drop.js";
import { intervalsCard } from "./intervals.js";
import { weekCard } from "./planned.js";
import { hasEntries, kinds } from "./report.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} signal
 */
export async function render(root, params, signal) {
  await loadStyle("transfer/transfer.css");
  const week = weekCard(signal);
  const intervals = await intervalsCard(signal, (state) => week.update(state.connected));
  fill(
    root,
    pageHeader("Import and export"),
    h("div", { class: "transfer-in" }, importCard(signal), intervals, week.element),
    h("div", { class: "transfer-out" }, exportCard(), backupCard(), healthCard()),
  );
}

/** @param {AbortSignal} signal */
function importCard(signal) {
  const results = h("div", { class: "stack drop-outcome" });
  /** @param {Api.ImportReport} report */
  const onImported = async (report) => {
    const { items, added } = report;
    const more = items.length > 5 && added.activity > 0 && h("div", { class: "row" }, button("Open the history", "#/history"));
    fill(results, items.length > 0 && h("div", { class: "list" }, items.slice(0, 5).map(importedRow)), more);
    if (hasEntries(report)) await refreshAthletes();
  };
  const zone = dropZone({
    title: "Drop files, folders or a whole export here",
    hint:
      `Activities for ${currentAthlete().name} (FIT, TCX, GPX), an export from Strava, Garmin or Watthouse (zipped or not), ` +
      "workouts (ZWO, ERG, MRC, FIT, text), routes and street maps.",
    offersFolder: true,
    signal,
    onImported,
  });
  const element = card("Import", zone, results);
  element.classList.add("transfer-import");
  return element;
}

/** @param {Api.ImportItem} item */
function importedRow({ kind = "activity", id, name, file }) {
  const href = kind === "activity" ? `#/activities/${id}` : kinds[kind].page;
  const title = h("span", { class: "grow truncate" }, name ?? file.split("/").pop());
  return h("a", { href }, title, h("span", { class: "badge" }, kinds[kind].one), icon("next"));
}

/** @param {string} text */
function explanation(text) {
  return h("p", { class: "muted" }, text);
}

function backupCard() {
  const restore = async () => {
    const input = h("input", { type: "file", required: true });
    const warning = "This replaces everything here, for every athlete. What is here now is kept as a backup in the data folder.";
    const fields = [h("p", null, warning), field("Backup file", input)];
    const send = () => api.post("/api/restore", input.files?.[0] ?? new Blob());
    if (!(await formDialog("Restore a backup", fields, send, { label: "Restore", kind: "danger" }))) return;
    await refreshAthletes();
    toast("The backup is restored.");
  };
  return card(
    "Backup",
    explanation("One file with every athlete's history and settings, and all workouts, routes and maps. It is safe to make while you train."),
    h(
      "div",
      { class: "row" },
      button("Back up", "/api/backup", { icon: "download", download: true }),
      button("Restore…", restore, { icon: "undo" }),
    ),
  );
}

function exportCard() {
  const download = button("Export all", apiUrl("/api/archive"), { icon: "download", download: true });
  const results = button("Drill results as CSV", apiUrl("/api/reflex/export", { everyone: true, rows: "drills" }), { icon: "download", download: true });
  return card(
    "Activities",
    explanation(
      `All of ${currentAthlete().name}'s activities as a zip that other programs can import. ` +
        "Watthouse gets notes, effort, tests, thresholds and weights back from it too." +
        (trains("boxing") ? ` It also holds the drills and their results${currentAthlete().is_default ? ", and every boxer" : ""}.` : ""),
    ),
    h("div", { class: "row" }, download, trains("boxing") && results),
  );
}

function healthCard() {
  const address = new URL(apiUrl("/api/shortcuts/workouts"), location.href).href;
  const input = h("input", { readonly: true, value: address, onfocus: () => input.select() });
  return card(
    "Apple Health",
    explanation(
      "On an iPhone, download an activity's FIT file and share it to an importer app. " +
        "Or let a daily shortcut read this address and run Log Workout for each activity. Neither has been tried on an iPhone.",
    ),
    field("Address for Shortcuts", input, "The manual's page on import and export has the recipe."),
  );
}
