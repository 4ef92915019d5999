// One workout: its card, its figures, and the dialogs to ride, export or delete it.

import { api, apiUrl } from "../lib/api.js";
import { ridesBike } from "../lib/areas.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formatDuration, formatNumber, isKnown, sentence } from "../lib/format.js";
import { formatPace, paceAt } from "../lib/pace.js";
import { profilePicture } from "../lib/profile.js";
import { showError, toast } from "../lib/toast.js";
import { button, stat } from "../lib/ui.js";
import { workoutZones } from "../lib/zones.js";
import { rowingModel } from "../start/demo-machine.js";
import { startRide } from "../start/start.js";
import { stepList } from "./step-list.js";

/** @typedef {Api.WorkoutCard} Workout */
/** @typedef {Partial<Pick<Workout, "ramp_test" | "duration_s" | "expected_duration_s" | "load" | "intensity">>} Figures */

export const startLabel = () => (ridesBike() ? "Ride" : "Start");

/** @param {Workout} workout Whether it is one of the coach's, which the library lists only among the recent ones. */
export const isFromCoach = ({ id }) => id.startsWith("coach.");

const modelFor = (/** @type {{ sport: string }} */ { sport }) => (sport === "rowing" ? rowingModel() : undefined);

/** @param {Figures} workout */
function lengthOf({ ramp_test, duration_s = NaN, expected_duration_s = NaN }) {
  if (ramp_test) return "Until you stop";
  return (expected_duration_s - duration_s > 1 ? "≈ " : "") + formatDuration(expected_duration_s);
}

/**
 * Its zone, over words like `1 h · load 68`.
 * @param {Workout} workout
 */
function factsOf(workout) {
  const { load, zone } = workout;
  const badge = zone && h("span", { class: "badge swatch", style: { "--swatch": workoutZones[zone].color } }, workoutZones[zone].name);
  return h("div", { class: "grow workout-facts" }, badge, h("small", null, lengthOf(workout), isKnown(load) && ` · load ${load}`));
}

/** @param {Workout} workout */
function favouriteButton({ id, favourite }) {
  async function turn() {
    const wasOn = star.getAttribute("aria-pressed") === "true";
    await (wasOn ? api.delete("/api/workouts/{id}/favourite", { id }) : api.put("/api/workouts/{id}/favourite", {}, { id }));
    star.setAttribute("aria-pressed", String(!wasOn));
  }
  const star = button("Favourite", turn, { kind: "quiet", icon: "star", iconOnly: true });
  star.classList.add("workout-star");
  star.setAttribute("aria-pressed", String(favourite));
  return star;
}

/** @param {Figures} workout */
export function statsOf(workout) {
  const figures = [stat("Load", formatNumber(workout.load)), stat("Intensity", formatNumber(workout.intensity, 2))];
  return h("div", { class: "workout-stats" }, stat("Time", lengthOf(workout)), !workout.ramp_test && figures);
}

/** @param {Workout} workout Says so if its figures rest on a threshold that the athlete has not given. */
function guessNote({ is_threshold_assumed, is_by_heart_rate, sport, ftp_w }) {
  if (!is_threshold_assumed) return false;
  const power = sport === "rowing" ? `a threshold pace of ${formatPace(Math.round(2 * paceAt(ftp_w)) / 2)}` : `an FTP of ${formatNumber(ftp_w, 0, "W")}`;
  const guess = is_by_heart_rate ? "the heart rate zones of a 40-year-old" : power;
  return h("small", null, `These figures are a guess: they assume ${guess}. `, h("a", { href: "#/athletes" }, "Set your own"), ".");
}

/**
 * @param {string} id
 * @param {() => unknown} onDeleted
 */
export async function showWorkout(id, onDeleted) {
  const workout = await api.get("/api/workouts/{id}", { id });
  // Rowing can have a threshold of its own, which this answer does not give.
  const needsBeats = workout.sport !== "rowing" && workout.steps.some((step) => isKnown(step.start_threshold_heart_rate_fraction));
  const heartRates = needsBeats ? await api.get("/api/heart-rate") : undefined;
  const open = new AbortController();

  async function remove() {
    const text = `“${workout.name}” will leave the library. What you did with it stays in the history.`;
    if (!(await confirmDialog("Delete this workout?", text, "Delete"))) return;
    await api.delete("/api/workouts/{id}", { id });
    dialog.close();
    toast("The workout is deleted.");
    await onDeleted();
  }

  const dialog = openDialog(
    workout.name,
    profilePicture(workout.profile, { signal: open.signal, height: 120 }),
    statsOf(workout),
    workout.notes && h("p", { class: "muted workout-notes" }, workout.notes),
    guessNote(workout),
    stepList(workout, heartRates?.threshold_bpm),
    h(
      "footer",
      null,
      !workout.built_in && button("Delete", remove, { kind: "danger", icon: "trash", iconOnly: true }),
      button("Export", () => showExport(workout.id)),
      button(workout.built_in ? "Edit a copy" : "Edit", `#/editor/${workout.id}`),
      button(startLabel(), () => startRide({ workout_id: workout.id }, modelFor(workout)), { kind: "primary" }),
    ),
  );
  dialog.addEventListener("close", () => open.abort());
}

/**
 * Offers each format, with what it would lose.
 * @param {string} id
 */
export async function showExport(id) {
  const { formats } = await api.get("/api/workouts/{id}/export", { id });
  const rows = formats.map(({ format, title, warnings }) => {
    const notes = warnings.length > 0 ? warnings.map(sentence) : ["Holds the whole workout."];
    const address = apiUrl("/api/workouts/{id}/export/{format}", { id, format });
    return h(
      "li",
      null,
      h("div", { class: "grow workout-format" }, h("b", null, title), notes.map((note) => h("small", null, note))),
      button(`Download ${title}`, address, { icon: "download", iconOnly: true, download: true }),
    );
  });
  openDialog("Export", h("ul", { class: "list" }, rows));
}

/**
 * A tap on it opens the workout. The page must have loaded workouts.css.
 * @param {Workout} workout
 * @param {AbortSignal} signal
 * @param {() => unknown} onDeleted
 * @param {() => string} [sport] Makes its button start a session with only a strap, in this sport.
 */
export function workoutCard(workout, signal, onDeleted, sport) {
  const open = h("button", { class: "workout-name", onclick: () => showWorkout(workout.id, onDeleted).catch(showError) }, h("span", null, workout.name));
  const ride = button(startLabel(), () => startRide({ workout_id: workout.id, sport: sport?.() }, modelFor(workout)), { icon: "play" });
  return h(
    "article",
    { class: "card stack workout-card", "aria-label": workout.name },
    h("div", { class: "spread workout-title" }, h("h3", { class: "grow" }, open), !isFromCoach(workout) && favouriteButton(workout)),
    profilePicture(workout.profile, { signal }),
    h("div", { class: "spread" }, factsOf(workout), ride),
  );
}
