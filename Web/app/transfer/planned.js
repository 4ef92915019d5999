// Today's workouts from intervals.icu, for the home page.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { fill, h } from "../lib/dom.js";
import { formatDuration, sentence } from "../lib/format.js";
import { profilePicture } from "../lib/profile.js";
import { button, notice } from "../lib/ui.js";
import { startRide } from "../start/start.js";

/**
 * A card that stays hidden unless there is a plan, or a connection that needs attention. It loads by
 * itself, so that a slow network never holds up the page.
 * @param {AbortSignal} signal
 */
export function plannedCard(signal) {
  const card = h("section", { class: "card stack", hidden: true });
  /** @param {import("../lib/dom.js").Child} content */
  const show = (content) => {
    if (signal.aborted) return;
    fill(card, h("h2", null, "Planned for today"), content);
    card.hidden = false;
  };
  api.get("/api/intervals/today").then(
    ({ workouts, problem }) => {
      if (problem) show(notice("warning", sentence(problem), button("Open", "#/transfer")));
      else if (workouts.length > 0) show(workouts.map((/** @type {any} */ one) => plannedWorkout(one, signal)));
    },
    (error) => show(notice("warning", sentence(error))),
  );
  return card;
}

/**
 * @param {any} workout A workout's summary with its `event_id`.
 * @param {AbortSignal} signal
 */
function plannedWorkout(workout, signal) {
  if (workout.error) return notice("warning", `${workout.name}: ${workout.error}`);
  const ride = async () => {
    const { workout_id } = await api.post("/api/intervals/today/{event_id}", {}, { event_id: workout.event_id });
    await startRide({ workout_id });
  };
  const detail = h("small", null, `${formatDuration(workout.duration_s)} · from intervals.icu`);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "spread" }, h("div", null, h("h3", null, workout.name), detail), button("Ride it", ride, { kind: "primary", icon: "play" })),
    profilePicture(workout.steps, { signal, ftpW: currentAthlete().ftp_w }),
  );
}
