// What the pages of the history say about the database.

import { counted, sentence } from "./format.js";
import { notice } from "./ui.js";

/** @param {Api.StorageState} storage */
export function storageNotice({ warning, rereading }) {
  if (warning) return notice("error", sentence(warning));
  if (!rereading) return false;
  const files = counted(rereading, "imported file is", "imported files are");
  return notice("info", `${files} being read again with this version’s corrections, so some figures may still change.`);
}
