// The start page's few workouts, and the place to drop in another.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { layOutSteps } from "../lib/steps.js";
import { button } from "../lib/ui.js";
import { recentWorkoutIds, noteWorkout } from "../start/start.js";
import { dropZone } from "../transfer/drop.js";
import { workoutCard } from "../workouts/details.js";

/** @typedef {Api.WorkoutCard} Workout */

const shownCount = 4;

/** @param {AbortSignal} signal */
export async function workoutChooser(signal) {
  const grid = h("div", { class: "grid home-workouts" });

  async function refresh() {
    const { workouts } = await api.get("/api/workouts", { limit: 200 });
    fill(
      grid,
      shortlist(workouts).map((workout) => workoutCard(workout, signal, refresh)),
    );
  }

  /** @param {Pick<Api.ImportReport, "items">} report */
  async function onImported({ items }) {
    const added = items.filter((item) => item.kind === "workout").slice(0, shownCount);
    added.reverse().forEach((item) => noteWorkout(String(item.id)));
    await refresh();
    const ride = /** @type {HTMLElement | null} */ (grid.querySelector(".button"));
    if (added.length > 0) ride?.focus();
  }

  await Promise.all([refresh(), loadStyle("workouts/workouts.css")]);
  const drop = dropZone({
    title: "Drop in a workout",
    hint: "ZWO, ERG, MRC, FIT or text",
    signal,
    onImported,
  });
  const heading = h(
    "div",
    { class: "spread" },
    h("h2", null, "Workouts"),
    button("See all", "#/workouts", { kind: "quiet" }),
  );
  return h("section", { class: "stack" }, heading, grid, drop);
}

/**
 * Those last ridden or dropped in, then a spread of the library from easy to hard.
 * @param {Workout[]} workouts
 */
function shortlist(workouts) {
  const recent = recentWorkoutIds().flatMap((id) =>
    workouts.filter((workout) => workout.id === id),
  );
  const effort = (/** @type {Workout} */ workout) => workout.intensity ?? 0;
  /** @param {Workout} workout */
  const isPlain = ({ sport, ramp_test, is_by_heart_rate, profile }) =>
    sport === "cycling" && !is_by_heart_rate && !ramp_test && layOutSteps(profile, 1).every((block) => block.hasTarget);
  const rest = workouts
    .filter((workout) => !recent.includes(workout) && isPlain(workout))
    .sort((one, other) => effort(one) - effort(other));
  const room = Math.min(Math.max(shownCount - recent.length, 0), rest.length);
  const spread = Array.from(
    { length: room },
    (_, place) => rest[Math.floor(((place + 0.5) * rest.length) / room)],
  );
  return [...recent, ...spread].slice(0, shownCount);
}
