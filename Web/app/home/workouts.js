// The start page's few workouts, and the place to drop in another.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { layOutSteps } from "../lib/steps.js";
import { button } from "../lib/ui.js";
import { dropZone } from "../transfer/drop.js";
import { isFromCoach, workoutCard } from "../workouts/details.js";

/** @typedef {Api.WorkoutCard} Workout */

const shownCount = 4;

/** @param {AbortSignal} signal */
export async function workoutChooser(signal) {
  const grid = h("div", { class: "grid home-workouts" });
  /** @type {string[]} */
  let droppedIds = [];

  async function refresh() {
    const [all, ridden] = await Promise.all([api.get("/api/workouts", { limit: 200 }), api.get("/api/workouts", { order: "ridden", limit: 12 })]);
    // The coach has a card of its own on this page.
    const recent = ridden.workouts.filter((workout) => !isFromCoach(workout)).slice(0, shownCount - 1);
    const dropped = droppedIds.flatMap((id) => all.workouts.filter((workout) => workout.id === id));
    fill(
      grid,
      shortlist([...dropped, ...recent], all.workouts).map((workout) => workoutCard(workout, signal, refresh)),
    );
  }

  /** @param {Pick<Api.ImportReport, "items">} report */
  async function onImported({ items }) {
    droppedIds = items.filter((item) => item.kind === "workout").map((item) => String(item.id)).slice(0, shownCount);
    await refresh();
    const ride = /** @type {HTMLElement | null} */ (grid.querySelector(".button"));
    if (droppedIds.length > 0) ride?.focus();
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
 * The leading ones, then the one last added, then a spread of the library from easy to hard.
 * @param {Workout[]} leading
 * @param {Workout[]} workouts Newest first.
 */
function shortlist(leading, workouts) {
  const newest = workouts.slice(0, 1).filter((workout) => !workout.built_in);
  const recent = new Map([...leading, ...newest].map((workout) => [workout.id, workout]));
  const effort = (/** @type {Workout} */ workout) => workout.intensity ?? 0;
  /** @param {Workout} workout */
  const isPlain = ({ sport, ramp_test, is_by_heart_rate, profile }) =>
    sport === "cycling" && !is_by_heart_rate && !ramp_test && layOutSteps(profile, 1).every((block) => block.hasTarget);
  const rest = workouts
    .filter((workout) => !recent.has(workout.id) && isPlain(workout))
    .sort((one, other) => effort(one) - effort(other));
  const room = Math.min(Math.max(shownCount - recent.size, 0), rest.length);
  const spread = Array.from(
    { length: room },
    (_, place) => rest[Math.floor(((place + 0.5) * rest.length) / room)],
  );
  return [...recent.values(), ...spread].slice(0, shownCount);
}
