// Workouts that are planned on intervals.icu: today's for the start page, and the week's.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { formatDate, formatDuration, formatNumber, sentence } from "../lib/format.js";
import { profilePicture } from "../lib/profile.js";
import { button, notice } from "../lib/ui.js";
import { startRide } from "../start/start.js";

/** @typedef {Api.IntervalsPlan["workouts"][number]} Planned */

/**
 * A card that stays hidden unless there is a plan, or a connection that needs attention. It loads by
 * itself, so that a slow network never holds up the page.
 * @param {AbortSignal} signal
 */
export function plannedCard(signal) {
  loadStyle("transfer/transfer.css");
  const card = h("section", { class: "card stack", hidden: true });
  /** @param {import("../lib/dom.js").Child} content */
  const show = (content) => {
    if (signal.aborted) return;
    fill(card, h("h2", null, "Planned for today"), content);
    card.hidden = false;
  };
  api.get("/api/intervals/today").then(
    ({ workouts, problem }) => {
      if (workouts.length > 0) show([workouts.map((one) => todaysWorkout(one, signal)), problem && staleNote(problem)]);
      else if (problem) show(notice("warning", problem, button("Open", "#/transfer")));
    },
    (error) => show(notice("warning", sentence(error))),
  );
  return card;
}

/**
 * The card of the coming week, and a function that reads it again or, with no connection, hides it.
 * @param {AbortSignal} signal
 */
export function weekCard(signal) {
  const body = h("div", { class: "stack" });
  const element = h("section", { class: "card stack", hidden: true }, h("h2", null, "Planned this week"), body);
  let [isWanted, isReading, isDue] = [false, false, false];
  /** @param {boolean} isConnected */
  const update = async (isConnected) => {
    [isWanted, isDue] = [isConnected, isConnected];
    if (!isWanted) element.hidden = true;
    if (isReading) return;
    isReading = true;
    while (isDue && !signal.aborted) {
      isDue = false;
      // The card of the connection tells of any problem.
      const workouts = (await api.get("/api/intervals/week").catch(() => undefined))?.workouts;
      if (!workouts) continue;
      fillOnChange(body, workouts, () =>
        workouts.length === 0
          ? h("p", { class: "muted" }, "Nothing is planned. Workouts that you put on the intervals.icu calendar appear here.")
          : h("div", { class: "list plan-week" }, workouts.map((one) => weekRow(one, signal))),
      );
      element.hidden = !isWanted;
    }
    isReading = false;
  };
  return { element, update };
}

/** @param {string} problem */
function staleNote(problem) {
  return h("small", null, `This is the plan as it was last read. ${problem}.`);
}

/**
 * @param {Planned} planned
 * @param {AbortSignal} signal
 */
function todaysWorkout(planned, signal) {
  const words = h("div", null, h("h3", null, planned.name), h("small", null, facts(planned, "from intervals.icu")));
  const hasSteps = "steps" in planned;
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "spread" }, words, hasSteps && startButton(planned, "primary")),
    hasSteps && profilePicture(planned.steps, { signal, ftpW: currentAthlete().ftp_w }),
    remarks(planned),
  );
}

/**
 * @param {Planned} planned
 * @param {AbortSignal} signal
 */
function weekRow(planned, signal) {
  const canStart = "steps" in planned && planned.can_start;
  const sport = ["cycling", "generic"].includes(planned.sport) ? undefined : planned.sport.replace(/_/g, " ");
  return h(
    "div",
    null,
    h("div", { class: "plan-words" }, h("small", null, formatDate(planned.day)), h("h3", null, planned.name), h("small", null, facts(planned, sport)), remarks(planned)),
    canStart && h("div", { class: "plan-profile" }, profilePicture(planned.steps, { signal, ftpW: currentAthlete().ftp_w, height: 40 })),
    canStart && startButton(planned),
  );
}

/**
 * @param {Planned} planned
 * @param {string} [more]
 */
function facts(planned, more) {
  const seconds = planned.planned_s ?? ("steps" in planned ? planned.duration_s : 0);
  const load = planned.planned_load && `load ${formatNumber(planned.planned_load)}`;
  return [seconds > 0 && formatDuration(seconds), load, more].filter(Boolean).join(" · ");
}

/**
 * With no steps, the calendar's own words are all that there is to go by.
 * @param {Planned} planned
 */
function remarks(planned) {
  if ("steps" in planned) return planned.warning && h("small", null, sentence(planned.warning));
  return [planned.text && h("p", { class: "plan-text" }, planned.text), h("small", null, sentence(planned.error))];
}

/**
 * @param {Api.IntervalsWorkout} planned
 * @param {"primary"} [kind]
 */
function startButton({ event_id, sport }, kind) {
  const start = async () => {
    const { workout_id } = await api.post("/api/intervals/week/{event_id}", {}, { event_id });
    await startRide({ workout_id });
  };
  return button(sport === "rowing" ? "Row it" : "Ride it", start, { kind, icon: "play" });
}
