// Who is using this browser. Each browser remembers its own athlete.

import { api, standingQuery } from "./api.js";
import { preference, setPreference } from "./preferences.js";

/** @typedef {Api.AthleteListItem} Athlete */

/** @type {Athlete[]} */
let athletes = [];
/** @type {Athlete | undefined} */
let current;

/** Fires `update` when the list was read again, and `switch` when another athlete is current. */
export const athleteChanges = new EventTarget();

/** Before the service has answered, it is one with no values, and the id of the first athlete. */
export function currentAthlete() {
  return current ?? /** @type {Athlete} */ ({ id: 1, name: "Athlete", units: "metric" });
}

export function allAthletes() {
  return athletes;
}

/** Reads the athletes again. Call it after changing one. */
export async function refreshAthletes() {
  const [answer, chosen] = await Promise.all([api.get("/api/athletes", { athlete_id: null }), current?.id ?? rememberedId()]);
  if (JSON.stringify(athletes) === JSON.stringify(answer.athletes)) return;
  athletes = answer.athletes;
  const isFirst = !current;
  adopt(current?.id ?? chosen);
  if (isFirst && currentAthlete().id === chosen) keepInCookie();
}

/** The browser's storage has the latest choice, even one made just before a reload. The cookie outlasts it in Safari. */
async function rememberedId() {
  return preference("athlete", /** @type {number | undefined} */ (undefined)) ?? (await api.get("/api/screen")).athlete_id;
}

function keepInCookie() {
  // The next visit tries again.
  api.put("/api/screen", {}).catch(() => undefined);
}

/**
 * Makes this athlete current, which draws the page again.
 * @param {Athlete["id"]} id
 */
export function chooseAthlete(id) {
  setPreference("athlete", id);
  adopt(id);
  keepInCookie();
}

/** @param {Athlete["id"] | undefined} id */
function adopt(id) {
  const before = current?.id;
  const fallback = athletes.find((athlete) => athlete.is_default) ?? athletes[0] ?? currentAthlete();
  current = athletes.find((athlete) => athlete.id === id) ?? fallback;
  standingQuery.athlete_id = current.id;
  athleteChanges.dispatchEvent(new Event("update"));
  if (before !== undefined && before !== current.id) {
    athleteChanges.dispatchEvent(new Event("switch"));
  }
}
