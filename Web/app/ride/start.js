// Starts rides, with the options that the athlete last chose in this browser.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { confirmDialog } from "../lib/dialog.js";
import { preference, setPreference } from "../lib/preferences.js";
import { button } from "../lib/ui.js";
import { unlockSound } from "./audio.js";

/** @typedef {Record<string, any>} RideOptions */

/**
 * @param {unknown} [athleteId]
 * @returns {RideOptions}
 */
export function savedOptions(athleteId = currentAthlete().id) {
  return preference(`ride-options-${athleteId}`, {});
}

/**
 * @param {RideOptions} changes
 * @param {unknown} [athleteId]
 */
export function saveOptions(changes, athleteId = currentAthlete().id) {
  setPreference(`ride-options-${athleteId}`, { ...savedOptions(athleteId), ...changes });
}

/**
 * The workouts that the athlete last rode or dropped in, newest first.
 * @returns {unknown[]}
 */
export function recentWorkoutIds() {
  return preference(`recent-workouts-${currentAthlete().id}`, []);
}

/** @param {unknown} id */
export function noteWorkout(id) {
  const ids = [...new Set([id, ...recentWorkoutIds()])].slice(0, 8);
  setPreference(`recent-workouts-${currentAthlete().id}`, ids);
}

/**
 * Starts a ride for the current athlete, and shows it. With neither key it is a free ride.
 * @param {{ workout_id?: unknown, course?: object }} choice
 */
export async function startRide(choice = {}) {
  unlockSound();
  if (!(await makeWay())) return;
  const ride = await api.post("/api/rides", { ...choice, options: savedOptions() });
  if (choice.workout_id !== undefined) noteWorkout(choice.workout_id);
  location.assign(`#/ride/${ride.id}`);
}

/** @param {string} id */
export async function resumeRide(id) {
  unlockSound();
  if (!(await makeWay())) return;
  await api.post(`/api/rides/${id}/resume`);
  location.assign(`#/ride/${id}`);
}

/**
 * The two things that can be done with an interrupted ride.
 * @param {string} id
 */
export function interruptionButtons(id) {
  async function finish() {
    await api.post(`/api/rides/${id}/finish`);
    location.assign(`#/activities/${id}`);
  }
  return [
    button("Resume", () => resumeRide(id), { kind: "primary", icon: "play" }),
    button("Finish and save", finish),
  ];
}

/** An athlete has one ride at a time. One that has begun ends only if the athlete agrees. */
async function makeWay() {
  /** @type {{ running: { id: string, athlete_id: unknown, name: string }[] }} */
  const { running } = await api.get("/api/rides");
  const own = running.find((ride) => ride.athlete_id === currentAthlete().id);
  if (!own) return true;
  const { status } = await api.get(`/api/rides/${own.id}`);
  const text = `“${own.name}” is still running. It will be saved, and this ride will start.`;
  const isAgreed =
    status.elapsed_s === 0 ||
    (await confirmDialog("Finish the other ride?", text, "Finish and start", "primary"));
  if (isAgreed) await api.post(`/api/rides/${own.id}/finish`);
  return isAgreed;
}
