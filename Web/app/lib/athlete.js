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
  const answer = await api.get("/api/athletes", { athlete_id: null });
  if (JSON.stringify(athletes) === JSON.stringify(answer.athletes)) return;
  athletes = answer.athletes;
  adopt(current?.id ?? preference("athlete", undefined));
}

/**
 * Makes this athlete current, which draws the page again.
 * @param {Athlete["id"]} id
 */
export function chooseAthlete(id) {
  setPreference("athlete", id);
  adopt(id);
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
