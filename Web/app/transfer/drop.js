// A place to drop or choose files and folders. They are imported one at a time, and the outcome is shown in place.

import { api, ApiError, standingQuery } from "../lib/api.js";
import { fill, h, loadStyle, setText } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatNumber } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, notice } from "../lib/ui.js";
import { addUp, counted, emptyReport, hasEntries, planImport, summarise } from "./report.js";

/** @typedef {{ file: File, path: string }} Chosen A file, with its path from the folder that was chosen. */

/**
 * @param {object} options
 * @param {string} [options.title]
 * @param {string} [options.hint]
 * @param {boolean} [options.offersFolder] Whether a button chooses a whole folder. One can always be dropped.
 * @param {AbortSignal} options.signal An import goes on after it aborts, unseen.
 * @param {(report: Api.ImportReport) => unknown} [options.onImported] Called if anything could be read.
 */
export function dropZone({ title = "Drop files here", hint, offersFolder = false, signal, onImported }) {
  loadStyle("transfer/transfer.css");
  const outcome = h("div", { class: "stack drop-outcome" });
  let queue = Promise.resolve();

  /** @param {Promise<Chosen[]> | Chosen[]} chosen */
  const take = (chosen) => {
    queue = queue
      .then(async () => {
        const report = await importFiles(await chosen, outcome, signal);
        fill(outcome, describe(report));
        if ((report.items.length > 0 || hasEntries(report)) && !signal.aborted) await onImported?.(report);
      })
      .catch((error) => void fill(outcome, notice("error", error.message)));
  };
  /**
   * @param {string} label
   * @param {boolean} isFolder
   */
  const chooser = (label, isFolder) => {
    // No `accept`: iOS would grey out the types that it does not know, which is most of these.
    const input = h("input", { type: "file", multiple: true, hidden: true, "aria-label": isFolder ? label : title });
    input.webkitdirectory = isFolder;
    input.addEventListener("change", () => {
      const chosen = [...(input.files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
      take(chosen.filter(({ path }) => !path.includes("/.")));
      input.value = "";
    });
    return [button(label, () => input.click()), input];
  };
  const target = h(
    "div",
    { class: "drop-target" },
    icon("upload"),
    h("div", null, h("b", null, title), hint && h("small", null, hint)),
    chooser("Choose files", false),
    offersFolder && chooser("Choose a folder", true),
  );
  // The whole page takes a drop, since a near miss would make the browser open the file.
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(
      name,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files") || !target.isConnected) return;
        event.preventDefault();
        target.classList.toggle("over", name === "dragover");
        if (name === "drop") take(droppedFiles(event.dataTransfer));
      },
      { signal },
    );
  }
  return h("div", { class: "stack drop-zone" }, target, outcome);
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...transfer.files].map((file) => ({ file, path: file.name }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * @param {FileSystemEntry | null} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesIn(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}

/**
 * @param {Chosen[]} chosen
 * @param {HTMLElement} outcome Shows the progress.
 * @param {AbortSignal} signal
 */
async function importFiles(chosen, outcome, signal) {
  const { toSend, skipped } = planImport(chosen);
  const total = { ...emptyReport(), ignored: skipped };
  const label = h("small");
  const bar = h("progress", { max: toSend.length || 1, "aria-label": "Import" });
  fill(outcome, bar, label);
  // The athlete may be switched while this runs.
  const { athlete_id } = standingQuery;
  for (const [index, { file, path, mayBeUnrelated }] of toSend.entries()) {
    const watching = new AbortController();
    const place = toSend.length > 1 ? `${formatNumber(index + 1)} of ${formatNumber(toSend.length)}: ` : "";
    setText(label, `Importing ${place}${file.name}`);
    if (index > 0) bar.value = index;
    onEvent(
      "import",
      ({ name, done, total: count }) => {
        if (name !== path || count < 2 || signal.aborted) return;
        bar.value = index + done / count;
        setText(label, `Importing ${file.name}: ${formatNumber(done)} of ${formatNumber(count)} files`);
      },
      watching.signal,
    );
    try {
      // The service refuses an empty body, and an export has empty files that are about something else.
      if (file.size === 0 && mayBeUnrelated && !/\.(fit|tcx|gpx|gz|zip)$/i.test(path)) total.ignored += 1;
      else addUp(total, await api.post("/api/imports", file, { name: path, athlete_id, skip_unrelated: mayBeUnrelated }));
    } catch (error) {
      // Any other failure, such as a full disk, would meet every file.
      if (!(error instanceof ApiError) || ![400, 413].includes(error.status)) throw error;
      total.failed += 1;
      total.problems.push(error.message.includes(file.name) ? error.message : `${path}: ${error.message}`);
    } finally {
      watching.abort();
    }
  }
  return total;
}

/** @param {Api.ImportReport} report */
function describe(report) {
  const { failed, problems } = report;
  const summary = summarise(report);
  const heading = failed > 0 ? `${counted(failed, "file", "files")} could not be read.` : "Imported with warnings.";
  const list = problems.slice(0, 200).map((problem) => h("span", null, problem));
  return [
    summary !== "" && notice("info", summary),
    problems.length > 0 &&
      notice(failed > 0 ? "error" : "warning", [h("b", null, heading), h("span", { class: "drop-problems" }, list)]),
  ];
}
