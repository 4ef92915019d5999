// The start page's few workouts, and the place to drop in another.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { formatDuration, isKnown } from "../lib/format.js";
import { layOutSteps, profilePicture } from "../lib/profile.js";
import { button } from "../lib/ui.js";
import { recentWorkoutIds, noteWorkout, startRide } from "../ride/start.js";
import { dropZone } from "../transfer/drop.js";

/** @typedef {Record<string, any>} Workout */

const shownCount = 4;

/** @param {AbortSignal} signal */
export async function workoutChooser(signal) {
  const grid = h("div", { class: "grid home-workouts" });

  async function refresh() {
    const { workouts } = await api.get("/api/workouts", { limit: 200 });
    fill(
      grid,
      shortlist(workouts).map((workout) => workoutCard(workout, signal)),
    );
  }

  /** @param {{ items: Record<string, any>[] }} report */
  async function onImported({ items }) {
    const added = items.filter((item) => item.kind === "workout").slice(0, shownCount);
    added.reverse().forEach((item) => noteWorkout(item.id));
    await refresh();
    if (added.length > 0) grid.querySelector("button")?.focus();
  }

  await refresh();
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
  const isPlain = ({ sport, ramp_test, profile }) =>
    sport === "cycling" && !ramp_test && layOutSteps(profile, 1).every((block) => block.hasTarget);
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

/**
 * @param {Workout} workout
 * @param {AbortSignal} signal
 */
function workoutCard({ id, name, profile, duration_s, load }, signal) {
  const facts = [
    duration_s > 0 && formatDuration(duration_s),
    isKnown(load) && `load ${Math.round(load)}`,
  ];
  const words = h(
    "div",
    { class: "grow" },
    h("h3", { class: "truncate", title: name }, name),
    h("small", null, facts.filter(Boolean).join(" · ")),
  );
  return h(
    "article",
    { class: "card stack", "aria-label": name },
    profilePicture(profile, { signal }),
    h(
      "div",
      { class: "spread" },
      words,
      button("Ride", () => startRide({ workout_id: id }), { icon: "play" }),
    ),
  );
}
