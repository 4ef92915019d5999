// An athlete's options, which the service keeps for all their screens. A change counts at once, and waits in
// this browser's storage until the service has it.

import { api, ApiError } from "./api.js";
import { currentAthlete } from "./athlete.js";
import { formerOptions, mergeOptions, withoutOptions } from "./option-tables.js";
import { preference, removePreference, setPreference, storedPreferences } from "./preferences.js";
import { showError } from "./toast.js";

/** @typedef {import("./option-tables.js").OptionTable} OptionTable */

/** @type {OptionTable} */
let kept = {};
let latestSync = Promise.resolve();

const unsent = () => preference("unsent-options", /** @type {OptionTable} */ ({}));

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function option(name, fallback, athleteId = currentAthlete().id) {
  return JSON.parse(unsent()[athleteId]?.[name] ?? kept[athleteId]?.[name] ?? "null") ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setOption(name, value, athleteId = currentAthlete().id) {
  setPreference("unsent-options", mergeOptions(unsent(), { [athleteId]: { [name]: JSON.stringify(value ?? null) } }));
  syncOptions();
}

/** Sends this browser's changes, and reads those of other screens. Calls take turns, so no answer is out of date. */
export function syncOptions() {
  latestSync = latestSync.then(exchange).catch((error) => {
    // The shell says when the service is away, and syncs when it is back.
    if (!(error instanceof ApiError && [0, 401].includes(error.status))) showError(error);
  });
  return latestSync;
}

async function exchange() {
  const changes = unsent();
  const settle = () => setPreference("unsent-options", withoutOptions(unsent(), changes));
  if (Object.keys(changes).length > 0) {
    try {
      kept = (await api.patch("/api/options", { athletes: changes })).athletes;
      return settle();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // A refused change would hold up all later ones. After any other failure, it is sent again next time.
      if ([400, 404, 413].includes(error.status)) settle();
      if ([0, 401].includes(error.status)) throw error;
      showError(new Error(`the options were not saved: ${error.message}`));
    }
  }
  kept = (await api.get("/api/options")).athletes;
}

/** Reads the options, and hands the service those that an earlier version left in this browser. */
export async function loadOptions() {
  await syncOptions();
  if (Object.keys(kept).length === 0) return;
  const { table, keys } = formerOptions(storedPreferences(), kept);
  if (keys.length === 0) return;
  setPreference("unsent-options", mergeOptions(table, unsent()));
  keys.forEach(removePreference);
  await syncOptions();
}
