// The plan's calendar: a row for each week, and a button for each day.

import { formatDay } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { formatDuration, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { profilePicture } from "../lib/profile.js";
import { workoutZones } from "../lib/zones.js";
import { choiceWords, dayTitle, phases, shortDate, total, weekSummary } from "./words.js";

/** @typedef {Api.CoachDay} Day */

/**
 * @param {Api.PlanReport} report
 * @param {(day: Day) => void} open
 * @param {AbortSignal} signal
 */
export function planWeeks({ days, today }, open, signal) {
  const weeks = Array.from({ length: Math.ceil(days.length / 7) }, (_, index) => days.slice(7 * index, 7 * index + 7));
  return weeks.map((week, index) => {
    const title = ["This week", "Next week"][index] ?? `From ${formatDay(week[0].day, { day: "numeric", month: "long" })}`;
    const kinds = [...new Set(week.flatMap((day) => day.phase ?? []))];
    const heading = h(
      "div",
      { class: "row" },
      h("h2", null, title),
      kinds.map((phase) => h("span", { class: `badge ${phase === "easy" || phase === "taper" ? "good" : ""}` }, phases[phase])),
      h("small", null, weekSummary(week)),
    );
    return h("section", { class: "stack", "aria-label": title }, heading, h("div", { class: "plan-days" }, week.map((day) => dayButton(day, today, open, signal))));
  });
}

/**
 * @param {Day} day
 * @param {string} today
 * @param {(day: Day) => void} open
 * @param {AbortSignal} signal
 */
function dayButton(day, today, open, signal) {
  const isOver = day.day < today || day.is_done;
  const done = isOver ? day.done ?? [] : [];
  const isMissed = isOver && done.length === 0 && day.kind === "workout";
  const [state, mark] = done.length > 0 ? ["done", icon("check")] : isMissed ? ["missed", "Missed"] : [day.kind, day.kind === "event" && icon("flag")];
  const facts = done.length > 0 ? { duration_s: total([day], "duration_s"), load: total([day], "load") } : day;
  const attributes = {
    type: "button",
    class: `plan-day ${state} ${day.choice === "ill" || day.choice === "away" ? "absent" : ""}`,
    style: day.zone && { "--zone": workoutZones[day.zone].color },
    "data-day": day.day,
    "aria-current": day.day === today && "date",
    disabled: !day.reason && done.length === 0,
    onclick: () => open(day),
  };
  return h(
    "button",
    attributes,
    h("small", null, shortDate(day.day)),
    h("b", null, done.length > 0 ? done.map(({ name }) => name).join(", ") : day.reason && shortTitle(day)),
    isKnown(facts.duration_s) && h("small", { class: "plan-facts" }, h("span", null, formatDuration(facts.duration_s)), h("span", null, `load ${facts.load}`)),
    mark && h("span", { class: "plan-mark" }, mark),
    day.kind === "workout" && day.choice && h("span", { class: `badge ${day.warning ? "warning" : ""}` }, day.warning && icon("warning"), choiceWords(day)),
    day.was && !day.choice && h("span", { class: "badge accent" }, "Changed"),
    !isOver && day.profile && profilePicture(day.profile, { signal, height: 28 }),
  );
}

/**
 * The length stands under the title, so a steady workout's name goes without it.
 * @param {Day} day
 */
function shortTitle(day) {
  const title = day.workout_id?.startsWith("coach.") ? dayTitle(day).replace(/, \d.*/, "") : dayTitle(day);
  return title.replace(/ × (\S+) /, "\u00a0×\u00a0$1\u00a0");
}
