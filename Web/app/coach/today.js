// The start page's lead: one workout for today with its reason, beside the week so far.

import { api } from "../lib/api.js";
import { athleteChanges, refreshAthletes } from "../lib/athlete.js";
import { dayNumber, formatDay } from "../lib/days.js";
import { fillOnChange, h, loadStyle } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { counted, formatChange, formatNumber } from "../lib/format.js";
import { profilePicture } from "../lib/profile.js";
import { showError, toast } from "../lib/toast.js";
import { button, notice, stat } from "../lib/ui.js";
import { workoutZones } from "../lib/zones.js";
import { showWorkout } from "../workouts/details.js";
import { doneList, startDay, zoneBadge } from "./parts.js";
import { amounts, dayTitle, lengthAndLoad, phases, shortDate, total, weekSoFar } from "./words.js";

/** @typedef {Api.TodayReport} Report */
/** @typedef {{ minutes?: number, shift?: number, alternative?: number }} Wish */

const lengths = [20, 30, 45, 60, 90, 120];

/** @param {AbortSignal} signal */
export async function todayCard(signal) {
  const element = h("section", { class: "card today", "aria-label": "Today" });
  /** @type {Wish} */
  let wish = {};
  let latest = 0;

  /** @param {Wish} wanted */
  async function ask(wanted) {
    wish = wanted;
    const number = ++latest;
    const report = await api.get("/api/today", wanted);
    if (number !== latest) return;
    const canChange = report.today.kind !== "event" && report.today.choice !== "ill";
    fillOnChange(element, [report, wanted], () => [
      offerNotice(report),
      h("div", { class: "stack today-main" }, advice(report, signal), canChange && wishes(report, wanted, ask)),
      h("div", { class: "stack today-side" }, week(report)),
    ]);
  }

  function refresh() {
    if (!signal.aborted && !document.hidden) ask(wish).catch(showError);
  }

  await Promise.all([ask({}), loadStyle("coach/coach.css"), loadStyle("workouts/workouts.css")]);
  athleteChanges.addEventListener("update", refresh, { signal });
  // A tablet on the wall shows this page for days.
  document.addEventListener("visibilitychange", refresh, { signal });
  const timer = setInterval(refresh, 600000);
  signal.addEventListener("abort", () => clearInterval(timer));
  onEvent("rides", refresh, signal);
  // This reads the calendar at intervals.icu again. Its own card tells of any problem.
  api.get("/api/intervals/today").then(({ workouts }) => (workouts.length > 0 ? refresh() : undefined), () => undefined);
  return element;
}

/**
 * @param {Report} report
 * @param {AbortSignal} signal
 * @returns {(HTMLElement | false | undefined)[]}
 */
function advice({ today: day, next, targets, threshold, is_threshold_assumed }, signal) {
  const { workout_id: id } = day;
  const heading = h("div", { class: "row" }, h("span", { class: "today-label" }, "Today"), day.phase && h("span", { class: "badge" }, phases[day.phase]), zoneBadge(day));
  const warning = day.warning ? notice("warning", day.warning) : false;
  // A workout from intervals.icu has a card of its own, above this one.
  if (day.choice === "scheduled" && day.event_id !== undefined) return [heading, h("p", { class: "today-reason" }, day.reason), warning];
  const isAssumed = is_threshold_assumed && day.kind === "workout" && day.zone !== "test";
  const unrated = day.is_done && day.done?.find((session) => session.is_unrated);
  const cure = targets === "heart_rate" ? "Give your age under Your zones" : h("a", { href: "#/athletes" }, "Set your own");
  const done = doneList(day);
  return [
    heading,
    h("div", { class: "today-title" }, h("h2", { class: "today-name" }, dayTitle(day)), h("p", { class: "muted" }, lengthAndLoad(day))),
    day.profile && profilePicture(day.profile, { signal, height: 96 }),
    h("p", { class: "today-reason" }, day.reason),
    warning,
    isAssumed && h("small", null, `These targets assume a threshold of ${threshold}. `, cure, "."),
    day.kind === "workout" &&
      h(
        "div",
        { class: "row today-start" },
        button("Start", () => startDay(day), { kind: "primary", icon: "play" }),
        id !== undefined && button("See the steps", () => showWorkout(id, () => undefined), { kind: "quiet" }),
      ),
    done && (day.is_done ? done : h("div", null, h("small", null, "Done so far today"), done)),
    unrated && h("div", { class: "row" }, button("Say how it felt", `#/activities/${unrated.activity_id}`, { kind: "primary" })),
    day.kind === "rest" && next && nextDay(next, signal),
  ];
}

/**
 * @param {Api.CoachDay} day
 * @param {AbortSignal} signal
 */
function nextDay(day, signal) {
  return h(
    "a",
    { class: "today-next", href: "#/plan" },
    h("div", null, h("small", null, `Next, on ${shortDate(day.day)}`), h("h3", null, dayTitle(day)), h("small", null, lengthAndLoad(day))),
    day.profile && profilePicture(day.profile, { signal, height: 56 }),
  );
}

/**
 * @param {Report} report
 * @param {Wish} wish
 * @param {(wish: Wish) => Promise<void>} ask
 */
function wishes({ today }, wish, ask) {
  const { minutes, shift = 0, alternative = 0 } = wish;
  const times = lengths.map((length) => {
    const onclick = () => ask({ ...wish, minutes: length === minutes ? undefined : length }).catch(showError);
    return h("button", { type: "button", onclick, "aria-pressed": length === minutes, "aria-label": `I have ${length} minutes` }, String(length));
  });
  const isWished = Boolean(minutes || shift || alternative);
  /** @param {string} label */
  const timeRow = (label) => h("div", { class: "row" }, h("small", null, label), h("div", { class: "segmented", role: "group", "aria-label": "The time that you have" }, times));
  // With no workout, there is nothing to make easier or harder.
  if (today.kind === "rest" && !isWished) return h("div", { class: "today-wishes" }, timeRow(today.is_done ? "Minutes, to do more" : "Minutes, to train anyway"));
  const isEasiest = shift <= -2 || (today.kind === "rest" && shift <= 0);
  return h(
    "div",
    { class: "today-wishes" },
    timeRow("Minutes"),
    h(
      "div",
      { class: "row" },
      button("Easier", () => ask({ ...wish, shift: shift - 1 }), { disabled: isEasiest }),
      button("Harder", () => ask({ ...wish, shift: shift + 1 }), { disabled: shift >= 2 }),
      button("Something else", () => ask({ ...wish, alternative: alternative + 1 })),
      isWished && button("Back to the coach’s choice", () => ask({}), { icon: "undo", iconOnly: true }),
    ),
  );
}

/**
 * @param {Report} report
 * @returns {(HTMLElement | false)[]}
 */
function week({ week: days, today, fitness, form, form_name, plan, is_from_demo, is_threshold_assumed, targets, threshold }) {
  const most = Math.max(60, ...days.map((day) => total([day], "load")));
  const bars = days.map((day) => {
    const { done, coming } = amounts(day, "load");
    const words = [done > 0 && `load ${done} done`, coming > 0 && `${day.name} to come`].filter(Boolean).join(", ");
    const label = `${shortDate(day.day)}: ${words || "rest"}`;
    const style = { "--done": String(done / most), "--coming": String(coming / most), "--zone": workoutZones[day.zone ?? "recovery"].color };
    const letter = h("span", { "aria-hidden": true }, formatDay(day.day, { weekday: "narrow" }));
    return h("li", { style, title: label, "aria-label": label, "aria-current": day.day === today.day && "date" }, h("i"), h("b"), letter);
  });
  // This is the only case in which Progress has other figures.
  const isAssumed = is_threshold_assumed && targets !== "heart_rate" && fitness >= 0.5;
  const basis =
    (is_from_demo ? " The demo counts until your first real activity." : "") +
    (isAssumed ? ` The coach assumes a threshold of ${threshold}, and Progress does not.` : "");
  const left = plan?.event && dayNumber(plan.event) - dayNumber(today.day);
  return [
    h("div", { class: "stats" }, stat("Form", formatChange(form), form_name), stat("Fitness", formatNumber(fitness))),
    h("small", null, `Fitness is your daily load over six weeks. Form is how fresh you are.${basis}`),
    h("div", null, h("h3", null, "This week"), h("small", null, weekSoFar(days))),
    h("ol", { class: "today-week" }, bars),
    left ? h("small", null, `${plan?.event_name ?? "Your event"} is in ${counted(left, "day")}.`) : false,
    button(plan ? "See the plan" : "Make a plan", "#/plan", { icon: "calendar" }),
  ];
}

/**
 * @param {Report} report
 * @returns {HTMLElement | false}
 */
function offerNotice({ ftp_offer: offer, targets, threshold, is_threshold_assumed }) {
  if (!offer) return false;
  const name = targets === "pace" ? "threshold pace" : "FTP";
  /** @param {boolean} accept */
  const answer = async (accept) => {
    await api.post("/api/today/ftp-offer", { ftp_w: offer.ftp_w, accept });
    if (accept) toast(`Your ${name} is ${offer.threshold}. Workouts follow it from now on.`);
    await refreshAthletes();
  };
  const evidence = h("a", { href: `#/activities/${offer.activity_id}` }, "See the effort");
  return notice(
    "info",
    [h("b", null, `Your ${name} looks like ${offer.threshold}. `), `${offer.reason} `, evidence],
    button(`Use ${offer.threshold}`, () => answer(true), { kind: "primary" }),
    button(is_threshold_assumed ? "Not now" : `Keep ${threshold}`, () => answer(false)),
  );
}
