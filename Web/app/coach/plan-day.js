// One day of the plan: its reason, and the ways to move, swap, pin, skip or replace it.

import { api } from "../lib/api.js";
import { dayNumber } from "../lib/days.js";
import { formDialog, openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { formatChange, formatDistance, formatNumber, isKnown } from "../lib/format.js";
import { profilePicture } from "../lib/profile.js";
import { showError } from "../lib/toast.js";
import { button, field, notice, select, whileBusy } from "../lib/ui.js";
import { showWorkout } from "../workouts/details.js";
import { doneList, startDay, zoneBadge } from "./parts.js";
import { choiceWords, dayTitle, lengthAndLoad, shortDate } from "./words.js";

/** @typedef {Api.CoachDay} Day */
/** @typedef {(report: Api.PlanReport) => void} Show */

/**
 * @param {Day} day
 * @param {Api.PlanReport} report
 * @param {Show} show Draws the plan once it has changed.
 */
export function showDay(day, report, show) {
  const open = new AbortController();
  /** @type {Show} */
  const changed = (after) => {
    show(after);
    dialog.close();
  };
  const isChangeable = day.day >= report.today && day.kind !== "event" && !day.is_done;
  const figures = isKnown(day.fitness) && `Expected ${day.kind === "event" ? "that morning" : "by the evening"}: fitness ${formatNumber(day.fitness)}, form ${formatChange(day.form)}.`;
  const dialog = openDialog(
    `${shortDate(day.day)}: ${dayTitle(day)}`,
    day.kind === "workout" && h("div", { class: "row" }, zoneBadge(day), day.choice && h("span", { class: "badge" }, choiceWords(day)), h("small", null, lengthAndLoad(day))),
    day.profile && profilePicture(day.profile, { signal: open.signal, height: 90 }),
    h("p", null, day.reason),
    day.warning && notice("warning", day.warning),
    h("div", null, [day.notes, day.was && `In place of: ${day.was}.`, figures].map((text) => text ? h("p", { class: "muted" }, text) : false)),
    doneList(day),
    isChangeable && h("footer", null, actions(day, report, changed)),
  );
  dialog.addEventListener("close", () => open.abort());
}

/**
 * @param {Day} day
 * @param {Api.PlanReport} report
 * @param {Show} show
 */
function actions(day, report, show) {
  const { workout_id, kind, choice } = day;
  const at = { day: day.day };
  const isWorkout = kind === "workout";
  return [
    workout_id !== undefined && button("Steps", () => showWorkout(workout_id, () => api.get("/api/plan").then(show))),
    isWorkout && choice !== "scheduled" && button("Move or swap", () => move(day, report, show)),
    isWorkout && !choice && button("Pin", () => api.put("/api/plan/days/{day}", { kind: "pinned", workout_id }, at).then(show)),
    isWorkout && button("Skip", () => api.put("/api/plan/days/{day}", { kind: "skipped" }, at).then(show)),
    button(isWorkout ? "Replace" : "Add a workout or route", () => choose(day, show)),
    choice && choice !== "scheduled" && button("Let the coach choose", () => api.delete("/api/plan/days/{day}", at).then(show)),
    isWorkout && day.day === report.today && button("Start", () => startDay(day), { kind: "primary", icon: "play" }),
  ];
}

/**
 * @param {Day} day
 * @param {Api.PlanReport} report
 * @param {Show} show
 */
function move(day, { days, today }, show) {
  const isNear = (/** @type {Day} */ other) => Math.abs(dayNumber(other.day) - dayNumber(day.day)) <= 10;
  const others = days.filter((other) => other.day >= today && other.day !== day.day && isNear(other) && other.kind !== "event" && !other.is_done && other.choice !== "scheduled");
  const target = select(
    others.map((other) => [other.day, `${shortDate(other.day)}: ${other.name ? `swap with ${other.name}` : "move here"}`]),
    (others.find((other) => other.day > day.day) ?? others[0])?.day,
  );
  const hint = "The days that you move stay as you put them, and the others fit around them.";
  const submit = async () => show(await api.post("/api/plan/days/{day}/move", { to: target.value }, { day: day.day }));
  return formDialog(`Move ${day.name}`, field("To", target, hint), submit, { label: "Move" });
}

/**
 * @param {Day} day
 * @param {Show} show
 */
async function choose({ day }, show) {
  const { routes } = await api.get("/api/routes");
  const list = h("div", { class: "list plan-choices" });
  const search = h("input", { type: "search", placeholder: "Search workouts and routes", "aria-label": "Search", oninput: () => refresh().catch(showError) });

  /** @type {(name: string, facts: string, choice: { workout_id?: string, route_id?: number }) => HTMLElement} */
  function row(name, facts, choice) {
    const element = h("button", { type: "button" }, h("h3", { class: "grow truncate" }, name), h("small", null, facts));
    const pin = async () => {
      const report = await api.put("/api/plan/days/{day}", { kind: "pinned", ...choice }, { day });
      dialog.close();
      show(report);
    };
    element.addEventListener("click", () => whileBusy(element, pin));
    return element;
  }

  async function refresh() {
    const words = search.value;
    const { workouts } = await api.get("/api/workouts", { search: words, limit: 50 });
    if (words !== search.value) return;
    const rows = [
      ...workouts.map(({ id, name, expected_duration_s, load, ramp_test }) => row(name, (!ramp_test && lengthAndLoad({ duration_s: expected_duration_s, load })) || "Test", { workout_id: id })),
      ...routes
        .filter(({ name }) => `${name} route`.toLowerCase().includes(words.trim().toLowerCase()))
        .map(({ id, name, distance_m }) => row(name, `Route · ${formatDistance(distance_m)}`, { route_id: id })),
    ];
    fill(list, rows.length > 0 ? rows : h("p", { class: "muted" }, "Nothing has those words. Try fewer."));
  }

  await refresh();
  const dialog = openDialog(`Put on ${shortDate(day)}`, search, list);
}
