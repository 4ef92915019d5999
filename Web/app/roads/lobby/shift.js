// The card that starts a shift: an ordinary one, the day's, or a workout.

import { h } from "../../lib/dom.js";
import { option, setOption } from "../../lib/options.js";
import { button, field, segmented } from "../../lib/ui.js";
import { startRide } from "../../start/start.js";
import { rideWithWorkout } from "../workout-choice.js";

/** @typedef {{ jobs: number, difficulty: Api.CourseChoice["difficulty"], help: string }} Settings */

const difficulties = { easy: "Deadlines need 80% of the usual power. Fares are a quarter lower.", normal: "Deadlines follow your FTP and allow for the hills.", hard: "Deadlines need 10% more power. Fares are 30% higher." };
const helps = { follow: "The bike takes the shortest way, unless you turn off it.", guide: "A line shows the way, and you take each turn.", none: "Find your own way, for a quarter more pay." };

export const randomSeed = () => 1 + Math.floor(Math.random() * 9999);
export const seedInput = () => h("input", { type: "number", min: 0, max: 999999999, step: 1, required: true, value: randomSeed() });

/** @returns {Settings} */
function savedSettings() {
  return { jobs: 3, difficulty: "normal", help: "follow", ...option("shift", {}) };
}

/** @param {Partial<Settings>} changes */
const save = (changes) => setOption("shift", { ...savedSettings(), ...changes });

/** What the athlete last chose for steering, as keys of a course. */
export function steering() {
  const { help } = savedSettings();
  return { auto_follow: help === "follow", guide: help !== "none" };
}

/**
 * A shift with the settings that the athlete last chose.
 * @param {number} cityId
 * @param {number} seed
 * @param {number[]} [start]
 */
export function shiftCourse(cityId, seed, start) {
  const { jobs, difficulty } = savedSettings();
  return { kind: /** @type {const} */ ("courier"), city_id: cityId, seed, jobs, difficulty, start_m: start, ...steering() };
}

/**
 * @param {number} cityId
 * @param {Api.Career["daily"]} daily
 */
export function dailyButton(cityId, { seed, jobs, done, bonus }) {
  const play = () => startRide({ course: { ...shiftCourse(cityId, seed), jobs } });
  return button(done ? "Shift of the day: done" : `Shift of the day +${bonus}`, play, { icon: done ? "check" : "calendar" });
}

/**
 * A row of choices, with a line under it that explains the chosen one.
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} value
 * @param {(value: string) => string} explain
 * @param {(value: string) => unknown} onChange
 */
function setting(label, choices, value, explain, onChange) {
  const hint = h("small", null, explain(value));
  const row = segmented(label, choices, value, (chosen) => {
    hint.textContent = explain(chosen);
    return onChange(chosen);
  });
  return h("div", { class: "lobby-setting" }, row, hint);
}

/**
 * @param {number} cityId
 * @param {HTMLInputElement} seed
 * @param {Api.Career["daily"]} daily
 * @param {() => number[] | undefined} start The chosen place, if there is one.
 * @param {(jobs: number) => Promise<unknown>} onLength Is also called once at first.
 */
export async function shiftCard(cityId, seed, daily, start, onLength) {
  const first = savedSettings();
  const course = () => shiftCourse(cityId, seed.valueAsNumber, start());
  const playWorkout = () => seed.reportValidity() && rideWithWorkout(course(), "Ride a workout as a shift", "Each effort is a delivery, which you make by holding its power.");
  const lengths = [3, 6, 12].map((count) => /** @type {[string, string]} */ ([String(count), `${count} jobs`]));
  await onLength(first.jobs);
  return h(
    "section",
    { class: "card stack lobby-shift" },
    h("div", null, h("h2", null, "Courier shift"), h("p", { class: "muted" }, "Choose a parcel, then race a rival to its door. Harder jobs earn more stars, and stars win the medal.")),
    button("Start the shift", () => seed.reportValidity() && startRide({ course: course() }), { kind: "primary", icon: "play" }),
    h(
      "div",
      { class: "lobby-others" },
      dailyButton(cityId, daily),
      button("Today's workout as a shift", playWorkout, { icon: "workout" }),
    ),
    setting("Length of the shift", lengths, String(first.jobs), (jobs) => `About ${Number(jobs) * 5} minutes.`, (jobs) => {
      save({ jobs: Number(jobs) });
      return onLength(Number(jobs));
    }),
    setting(
      "Difficulty",
      [["easy", "Easy"], ["normal", "Normal"], ["hard", "Hard"]],
      first.difficulty ?? "normal",
      (key) => difficulties[/** @type {keyof difficulties} */ (key)],
      (key) => save({ difficulty: /** @type {keyof difficulties} */ (key) }),
    ),
    setting("Steering", [["follow", "Auto-follow"], ["guide", "Guide line"], ["none", "No guide"]], first.help, (key) => helps[/** @type {keyof helps} */ (key)], (help) => save({ help })),
    field("Shift number", seed, "Housemates who start the same number race each other."),
  );
}
