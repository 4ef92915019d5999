// After a ride: one tap for how it felt, and what that did to the athlete's level.

import { api } from "../lib/api.js";
import { beep, unlockSound } from "../lib/audio.js";
import { h, loadStyle } from "../lib/dom.js";
import { formatChange, formatNumber, isKnown } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { whileBusy } from "../lib/ui.js";
import { workoutZones } from "../lib/zones.js";

/** Each answer is kept as the highest perceived effort that it stands for. */
const answers = /** @type {const} */ ([
  [3, "Easy", "I could do much more"],
  [5, "Moderate", "Comfortable"],
  [7, "Hard", "One more was in me"],
  [9, "Very hard", "I only just finished"],
  [10, "All out", "It was too much"],
]);

/** @param {Api.ActivityDetails} activity Whether it was recorded here within the last day. */
export const hasJustEnded = ({ origin, start }) => (origin === "real" || origin === "demo") && Date.now() - Date.parse(start ?? "") < 86400000;

/**
 * It is for a workout of the coach's, and for any other that was recorded here and has just ended.
 * @param {Api.ActivityDetails} activity
 */
export async function feelCard(activity) {
  const { id, state, deleted, workout, perceived_effort: effort } = activity;
  if (state !== "finished" || deleted || !workout) return false;
  const [{ move, note }] = await Promise.all([api.get("/api/activities/{id}/level", { id }), loadStyle("coach/coach.css")]);
  if (!move && !hasJustEnded(activity)) return false;

  /** @param {number} value */
  async function answer(value) {
    unlockSound();
    await api.patch("/api/activities/{id}", { perceived_effort: value }, { id });
    const { move: moved } = await api.get("/api/activities/{id}/level", { id });
    if (moved && moved.after > moved.before) [660, 880, 1320].forEach((hertz, index) => setTimeout(() => beep(hertz, 0.14), 130 * index));
    await redrawPage();
  }

  const chosen = isKnown(effort) && answers.find(([highest]) => effort <= highest)?.[0];
  const buttons = answers.map(([value, name, hint]) => {
    const element = h("button", { type: "button", "aria-pressed": value === chosen }, h("b", null, name), h("small", null, hint));
    element.addEventListener("click", () => whileBusy(element, () => answer(value)));
    return element;
  });
  const question = h("div", { class: "feel-answers", role: "group", "aria-label": "How did it feel?" }, buttons);
  return h("section", { class: "card stack feel" }, h("h2", null, "How did it feel?"), question, move && levelMove(move), note && h("small", null, note));
}

/** @param {NonNullable<Api.LevelChange["move"]>} move */
function levelMove({ zone, before, after, reason }) {
  const style = { "--zone": workoutZones[zone].color, "--before": `${before * 10}%`, "--after": `${after * 10}%` };
  const figures = after === before ? `stays at ${formatNumber(after, 1)}` : `${formatNumber(before, 1)} → ${formatNumber(after, 1)}`;
  const change = after !== before && h("span", { class: `badge ${after > before ? "good" : "warning"}` }, formatChange(after - before, 1));
  return h(
    "div",
    { class: "stack feel-move", role: "status", style },
    h("div", { class: "row" }, h("p", { class: "answer" }, `${workoutZones[zone].name} level ${figures}`), change),
    h("div", { class: "feel-bar" }, h("i")),
    h("p", { class: "muted" }, reason),
  );
}
