// The plan: where it leads, what changed and why, and its weeks.

import { api } from "../lib/api.js";
import { createChart } from "../lib/chart.js";
import { dayAxis, dayNumber, formatDay } from "../lib/days.js";
import { confirmDialog, formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { counted, formatChange, formatDuration, formatNumber, sentence } from "../lib/format.js";
import { button, card, knownStats, notice, pageHeader, whileBusy } from "../lib/ui.js";
import { levelMeters } from "./parts.js";
import { showDay } from "./plan-day.js";
import { markAbsence, planFields, showFeed } from "./plan-forms.js";
import { planWeeks } from "./plan-weeks.js";
import { changedDays, shortDate, total } from "./words.js";

/** @typedef {Api.PlanReport} Report */
/** @typedef {(report: Report) => void} Show */

const caution = "The plan follows coaching conventions, which no trial has tested here. It is no medical advice.";

/** @type {import("../lib/page.js").Render} */
export async function render(root, _params, signal) {
  const [first, { levels }] = await Promise.all([api.get("/api/plan"), api.get("/api/today"), loadStyle("coach/coach.css"), loadStyle("workouts/workouts.css")]);
  let drawn = new AbortController();
  signal.addEventListener("abort", () => drawn.abort());

  /** @type {Show} */
  function show(report) {
    drawn.abort();
    drawn = new AbortController();
    const about = "The hardest workout that you have held in each zone, from 1 to 10. The next is a step above it.";
    const levelsCard = card("Your levels", levelMeters(levels), h("small", null, about));
    const isRunning = report.days.length > 0;
    fill(
      root,
      pageHeader("Plan", isRunning && actions(report, show)),
      h("div", { class: "plan-top" }, isRunning ? outlook(report, drawn.signal) : newPlan(report, show), levelsCard),
      changes(report),
      planWeeks(report, (day) => showDay(day, report, show), drawn.signal),
      h("small", null, caution),
    );
  }

  show(first);
}

/**
 * @param {Report} report
 * @param {Show} show
 */
function newPlan(report, show) {
  const { fields, save } = planFields(report);
  const [problem, submit] = [h("div"), h("button", { class: "button primary" }, "Make the plan")];
  const lead = report.plan?.event
    ? `Your plan ended with ${report.plan.event_name ?? "your event"} on ${shortDate(report.plan.event)}. What is next?`
    : "Say what you train for and when you are free. The plan follows what you really do.";
  const form = h("form", { class: "card stack" }, h("p", { class: "answer" }, lead), fields, problem, h("div", { class: "row" }, submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(submit, async () => {
      try {
        show(await save());
      } catch (error) {
        fill(problem, notice("error", sentence(error)));
      }
    });
  });
  return form;
}

/**
 * @param {Report} report
 * @param {Show} show
 */
function actions(report, show) {
  function edit() {
    const { fields, save } = planFields(report);
    return formDialog("Change the plan", fields, async () => show(await save()));
  }
  async function end() {
    const text = "Your history and your levels stay, and the start page still says what to do each day.";
    if (await confirmDialog("End the plan?", text, "End the plan")) show(await api.delete("/api/plan"));
  }
  return [
    button("Ill or away", () => markAbsence(report.today, show)),
    button("Change the plan", edit, { icon: "edit", iconOnly: true }),
    button("Calendar feed", showFeed, { icon: "calendar", iconOnly: true }),
    button("End the plan", end, { icon: "trash", iconOnly: true }),
  ];
}

/**
 * @param {Report} report
 * @param {AbortSignal} signal
 */
function outlook({ plan, today, fitness, days }, signal) {
  const coming = days.filter((day) => day.day >= today);
  const last = coming[coming.length - 1];
  const date = formatDay(last.day, { day: "numeric", month: "long" });
  const [from, to] = [Math.round(fitness), Math.round(last.fitness ?? 0)];
  const way = from === to ? `stays at ${to}` : `goes from ${from} to ${to}`;
  const goal = plan?.event ? `${plan.event_name ?? "your event"} on ${date}` : date;
  const isLight = (/** @type {Api.CoachDay | undefined} */ day) => day?.phase === "easy" || day?.phase === "taper";
  const starts = coming.filter((day, index) => isLight(day) && !isLight(coming[index - 1]));
  const ends = coming.filter((day, index) => isLight(day) && !isLight(coming[index + 1]));
  const bands = starts.map((start, index) => ({ from: dayNumber(start.day) - 0.5, to: dayNumber(ends[index].day) + 0.5, color: "--zone-3" }));
  const chart = createChart(
    {
      ...dayAxis(today, last.day),
      x: coming.map((day) => dayNumber(day.day)),
      series: [
        { label: "Fitness", color: "--speed", kind: "area", width: 2.5, y: coming.map((day) => day.fitness) },
        { label: "Form", color: "--altitude", width: 1, y: coming.map((day) => day.form), format: formatChange },
      ],
      bands,
    },
    { label: "Expected fitness and form by day", signal, height: 150 },
  );
  return h(
    "section",
    { class: "card stack", "aria-label": "Where the plan leads" },
    h("p", { class: "answer" }, `Your fitness ${way} by ${goal}.`),
    knownStats([
      ["To go", plan?.event ? coming.length - 1 : undefined, (count) => counted(count, "day")],
      ["Form on the day", plan?.event ? last.form : undefined, formatChange],
      ["Time a week", (7 * total(coming, "duration_s")) / Math.max(7, coming.length) || undefined, formatDuration],
      ["Workouts", coming.filter((day) => day.kind === "workout").length, formatNumber],
    ]),
    chart.element,
    h("small", null, "Easy weeks and the taper are shaded. The lines assume that each workout is done."),
  );
}

/** @param {Report} report */
function changes({ causes, days, last_fitness_was }) {
  if (causes.length === 0) return false;
  /** @type {(day: string, ...text: import("../lib/dom.js").Child[]) => HTMLElement} */
  const line = (day, ...text) => h("li", null, h("small", null, shortDate(day)), h("span", null, ...text));
  const effects = changedDays(days).map(({ day, now, was }) => line(day, h("b", null, now), ` in place of ${was}`));
  const last = days[days.length - 1];
  const [fitness, before] = [last.fitness, last_fitness_was].map((value) => formatNumber(value));
  const outcome = fitness !== before && h("p", null, `You reach a fitness of ${fitness} by ${shortDate(last.day)}, in place of ${before}.`);
  const shown = effects.length > 5 ? 4 : 5;
  const more = effects.length > shown && h("details", null, h("summary", null, `${effects.length - shown} more`), h("ul", { class: "plan-changes" }, effects.slice(shown)));
  return h(
    "section",
    { class: "card columns even", "aria-label": "What changed" },
    h("div", { class: "stack" }, h("h2", null, "What happened"), h("ul", { class: "plan-changes" }, causes.map(({ day, text }) => line(day, text)))),
    h(
      "div",
      { class: "stack" },
      h("h2", null, "What that changed"),
      outcome,
      effects.length > 0 ? h("ul", { class: "plan-changes" }, effects.slice(0, shown)) : h("p", { class: "muted" }, "No workout in the next two weeks had to change."),
      more,
    ),
  );
}
