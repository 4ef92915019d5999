// A place to drop or choose files. They are imported one at a time, and the outcome is shown in place.

import { api, ApiError, standingQuery } from "../lib/api.js";
import { fill, h, loadStyle, setText } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatNumber } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, notice } from "../lib/ui.js";

/**
 * @typedef {"activity" | "workout" | "route" | "streets"} Kind
 * @typedef {{ kind: Kind, id: any, file: string, name?: string, is_new: boolean }} Item
 *
 * @typedef {object} Report What `POST /api/imports` answers, summed over the files.
 * @property {Record<Kind, number>} added
 * @property {number} duplicates
 * @property {number} ignored
 * @property {number} failed
 * @property {Item[]} items
 * @property {string[]} problems
 */

/** @type {Record<Kind, { one: string, many: string, page: string }>} */
export const kinds = {
  activity: { one: "activity", many: "activities", page: "#/history" },
  workout: { one: "workout", many: "workouts", page: "#/workouts" },
  route: { one: "route", many: "routes", page: "#/routes" },
  streets: { one: "street map", many: "street maps", page: "#/city" },
};
const kindNames = /** @type {Kind[]} */ (Object.keys(kinds));

/**
 * @param {object} options
 * @param {string} [options.title]
 * @param {string} [options.hint]
 * @param {AbortSignal} options.signal An import goes on after it aborts, unseen.
 * @param {(report: Report) => unknown} [options.onImported] Called if anything could be read.
 */
export function dropZone({ title = "Drop files here", hint, signal, onImported }) {
  loadStyle("transfer/transfer.css");
  // No `accept`: iOS would grey out the types that it does not know, which is most of these.
  const input = h("input", { type: "file", multiple: true, hidden: true, "aria-label": title });
  const words = h("div", null, h("b", null, title), hint && h("small", null, hint));
  const target = h("div", { class: "drop-target" }, icon("upload"), words, button("Choose files", () => input.click()), input);
  const outcome = h("div", { class: "stack drop-outcome" });
  let queue = Promise.resolve();

  /** @param {Promise<File[]> | File[]} chosen */
  const take = (chosen) => {
    queue = queue.then(async () => {
      const report = await importFiles(await chosen, outcome, signal);
      fill(outcome, describe(report));
      if (report.items.length > 0 && !signal.aborted) await onImported?.(report);
    }).catch((error) => void fill(outcome, notice("error", error.message)));
  };
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  // The whole page takes a drop, since a near miss would make the browser open the file.
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files") || !target.isConnected) return;
      event.preventDefault();
      target.classList.toggle("over", name === "dragover");
      if (name === "drop") take(droppedFiles(event.dataTransfer));
    }, { signal });
  }
  return h("div", { class: "stack drop-zone" }, target, outcome);
}

/** Files that came out of a dropped folder, where photos and notes are no error. */
const foundInFolders = new WeakSet();

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * @param {any} entry A file or a folder, of the File and Directory Entries API.
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, fail));
    foundInFolders.add(file);
    return [file];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}

/**
 * @param {File[]} files
 * @param {HTMLElement} outcome Shows the progress.
 * @param {AbortSignal} signal
 */
async function importFiles(files, outcome, signal) {
  /** @type {Report} */
  const total = {
    added: { activity: 0, workout: 0, route: 0, streets: 0 },
    duplicates: 0, ignored: 0, failed: 0, items: [], problems: [],
  };
  const label = h("small");
  const bar = h("progress", { max: files.length, "aria-label": "Import" });
  fill(outcome, bar, label);
  // The athlete may be switched while this runs.
  const { athlete_id } = standingQuery;
  for (const [index, file] of files.entries()) {
    const watching = new AbortController();
    setText(label, `Importing ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}`);
    if (index > 0) bar.value = index;
    onEvent("import", ({ name, done, total: count }) => {
      if (name !== file.name || count < 2 || signal.aborted) return;
      bar.value = index + done / count;
      setText(label, `Importing ${name}: ${formatNumber(done)} of ${formatNumber(count)} files`);
    }, watching.signal);
    try {
      const query = { name: file.name, athlete_id, skip_unrelated: foundInFolders.has(file) || null };
      addUp(total, await api.post("/api/imports", file, query));
    } catch (error) {
      // Any other failure, such as a full disk, would meet every file.
      if (!(error instanceof ApiError) || ![400, 413].includes(error.status)) throw error;
      total.failed += 1;
      total.problems.push(error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`);
    } finally {
      watching.abort();
    }
  }
  return total;
}

/**
 * @param {Report} total
 * @param {Report} report
 */
function addUp(total, report) {
  for (const kind of kindNames) total.added[kind] += report.added[kind];
  total.duplicates += report.duplicates;
  total.ignored += report.ignored;
  total.failed += report.failed;
  total.items.push(...report.items);
  total.problems.push(...report.problems);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many) {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** @param {Report} report */
function describe({ added, duplicates, ignored, failed, items, problems }) {
  const news = kindNames.filter((kind) => added[kind] > 0);
  const sentences = [
    news.length > 0 && `Added ${news.map((kind) => counted(added[kind], kinds[kind].one, kinds[kind].many)).join(", ")}.`,
    duplicates > 0 && `${counted(duplicates, "was", "were")} already here.`,
    items.length === 0 && failed === 0 && "Found no workout, route, activity or street map.",
    ignored > 0 && `Skipped ${counted(ignored, "unrelated file", "unrelated files")}.`,
  ].filter(Boolean);
  const heading = failed > 0 ? `${counted(failed, "file", "files")} could not be read.` : "Imported with warnings.";
  const list = problems.slice(0, 200).map((problem) => h("span", null, problem));
  return [
    sentences.length > 0 && notice("info", sentences.join(" ")),
    problems.length > 0 &&
      notice(failed > 0 ? "error" : "warning", [h("b", null, heading), h("span", { class: "drop-problems" }, list)]),
  ];
}
