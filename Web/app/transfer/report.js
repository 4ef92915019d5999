// Adds up what the imports of many files came to, and puts it into words.

import { formatNumber } from "../lib/format.js";

/** @typedef {keyof Api.ImportAdditions} Kind */

/** @type {Record<Kind, { one: string, many: string, page: string }>} */
export const kinds = {
  activity: { one: "activity", many: "activities", page: "#/history" },
  workout: { one: "workout", many: "workouts", page: "#/workouts" },
  route: { one: "route", many: "routes", page: "#/routes" },
  streets: { one: "street map", many: "street maps", page: "#/city" },
};
const kindNames = /** @type {Kind[]} */ (Object.keys(kinds));

/** What Watthouse's own export adds that has no file of its own: the key, and the words for one and for many. */
const entries = /** @type {const} */ ([
  ["boxers", "boxer", "boxers"],
  ["drills", "drill", "drills"],
  ["drill_results", "drill result", "drill results"],
  ["dated_values", "dated value such as FTP and weight", "dated values such as FTP and weight"],
]);

/** @param {Api.ImportReport} report */
export const hasEntries = (report) => entries.some(([key]) => report[key]);

/** @returns {Api.ImportReport} */
export function emptyReport() {
  const added = { activity: 0, workout: 0, route: 0, streets: 0 };
  return { done: 0, total: 0, added, duplicates: 0, ignored: 0, failed: 0, items: [], problems: [] };
}

/**
 * @param {Api.ImportReport} total
 * @param {Api.ImportReport} report
 */
export function addUp(total, report) {
  for (const kind of kindNames) total.added[kind] += report.added[kind];
  for (const count of /** @type {const} */ (["done", "total", "duplicates", "ignored", "failed"])) {
    total[count] += report[count];
  }
  total.listed = Math.max(total.listed ?? 0, report.listed ?? 0);
  for (const [key] of entries) total[key] = (total[key] ?? 0) + (report[key] ?? 0);
  total.items.push(...report.items);
  total.problems.push(...report.problems);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many) {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/**
 * What went well, in a few sentences. It is empty if there were only failures.
 * @param {Api.ImportReport} report
 */
export function summarise(report) {
  const { added, duplicates, ignored, failed, items, listed = 0 } = report;
  const news = kindNames.filter((kind) => added[kind] > 0).map((kind) => counted(added[kind], kinds[kind].one, kinds[kind].many));
  for (const [key, one, many] of entries) if (report[key]) news.push(counted(report[key] ?? 0, one, many));
  const hasOnlyLists = listed > 0 && items.every(({ file }) => isList(file));
  return [
    news.length > 0 && `Added ${news.join(", ")}.`,
    duplicates > 0 && `${counted(duplicates, "was", "were")} already here.`,
    hasOnlyLists && `The list describes ${counted(listed, "file", "files")}: add the activities folder next.`,
    items.length + failed + listed + duplicates + news.length === 0 && "Found no workout, route, activity or street map.",
    ignored > 0 && `Skipped ${counted(ignored, "unrelated file", "unrelated files")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Whether a file is the list of an export, which names and describes the other files.
 * @param {string} path
 */
export function isList(path) {
  return /(^|\/)(activities[^/]*\.csv|watthouse(_boxer_[^/]*)?\.json)$/i.test(path);
}

/**
 * Puts files in the order in which to send them, with the lists first. In a folder or beside a list,
 * unrelated files are no error, and photos and films are not worth sending.
 * @template {{ path: string }} Chosen
 * @param {Chosen[]} files
 */
export function planImport(files) {
  const lists = files.filter(({ path }) => isList(path));
  const isBulk = (/** @type {string} */ path) => path.includes("/") || (lists.length > 0 && files.length > 1);
  const isSkipped = (/** @type {string} */ path) => isBulk(path) && /\.(jpe?g|png|heic|mp4|mov)$/i.test(path);
  const others = files.filter(({ path }) => !isList(path) && !isSkipped(path));
  const toSend = [...lists, ...others].map((file) => ({ ...file, mayBeUnrelated: isBulk(file.path) }));
  return { toSend, skipped: files.length - toSend.length };
}
