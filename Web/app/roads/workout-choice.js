// Starts a workout on a route or in a city.

import { api } from "../lib/api.js";
import { formDialog } from "../lib/dialog.js";
import { formatDuration } from "../lib/format.js";
import { field, select } from "../lib/ui.js";
import { startRide } from "../start/start.js";

/**
 * Asks which workout, with the coach's for today first, and rides it.
 * @param {Api.CourseChoice} course
 * @param {string} title
 * @param {string} hint
 */
export async function rideWithWorkout(course, title, hint) {
  const [{ workouts }, { today }] = await Promise.all([api.get("/api/workouts"), api.get("/api/today")]);
  const choices = workouts.map(({ id, name, duration_s }) => ({ id, label: `${name} (${formatDuration(duration_s)})` }));
  if (today.workout_id !== undefined) choices.unshift({ id: today.workout_id, label: `Today: ${today.name} (${formatDuration(today.duration_s)})` });
  const choice = select(choices.map(({ label }, index) => [String(index), label]), "0");
  if (await formDialog(title, [field("Workout", choice, hint)], () => {}, { label: "Ride" })) {
    await startRide({ course, workout_id: choices[Number(choice.value)].id });
  }
}
