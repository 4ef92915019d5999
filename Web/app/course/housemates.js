// The other rides of this service that are on the same route or shift.

import { api } from "../lib/api.js";
import { allAthletes } from "../lib/athlete.js";
import { onEvent } from "../lib/events.js";

/** @typedef {{ id: string, name: string, course: Api.CourseStatus, status: Api.RideStatus }} Housemate */

/**
 * Gives the function that lists those in a race.
 * @param {string} ownId
 * @param {AbortSignal} signal
 * @returns {(race: string) => Housemate[]}
 */
export function followHousemates(ownId, signal) {
  /** @type {Map<string, Api.RideStatus>} */
  const statuses = new Map();
  /** @type {Map<string, string>} */
  let names = new Map();

  async function readNames() {
    const { running } = await api.get("/api/rides");
    names = new Map(running.map((ride) => [ride.id, allAthletes().find(({ id }) => id === ride.athlete_id)?.name ?? "Housemate"]));
  }

  onEvent("ride", ({ id, status }) => id !== ownId && statuses.set(id, status), signal);
  // The ride screen tells of a lost connection, and the names are read again when it is back.
  const refresh = () => readNames().catch(() => {});
  onEvent("rides", refresh, signal);
  onEvent("reconnect", refresh, signal);
  refresh();
  return (race) =>
    [...statuses].flatMap(([id, status]) => {
      const [name, course] = [names.get(id), status.course];
      return name && course?.race === race ? [{ id, name, course, status }] : [];
    });
}
