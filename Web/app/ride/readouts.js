// The ride's numbers: power against target, the time left in the step, and the chosen figures.

import { openDialog } from "../lib/dialog.js";
import { h, setText } from "../lib/dom.js";
import { formatClock, formatNumber, isKnown } from "../lib/format.js";
import { describeStep } from "../lib/step-words.js";
import { effortNumbers, placeInWorkout } from "../lib/steps.js";
import { button } from "../lib/ui.js";
import { isNearTarget, steadyZone, stepZoneName } from "../lib/zones.js";
import { chooseFigure, chosenFigures, rideFigures } from "./figures.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./feed.js").Status} Status */

/** @type {Record<string, string>} */
export const verdicts = { below: "▲ Push", on: "On target", above: "▼ Ease" };
/**
 * In heart rate hold the trainer adjusts, so the rider is told and not asked.
 * @type {Record<string, string>}
 */
const heartRateVerdicts = { below: "Heart rate low", on: "On target", above: "Heart rate high" };

/**
 * The measure that the rider is to hold: power, or a rower's pace. `offset` is how far above the
 * target the effort is, as a fraction.
 * @param {Status} status
 */
function headline(status) {
  const { target = {}, pace_s_per_500m: pace = NaN, power_3s_w: watts = NaN, heart_rate_bpm: bpm = NaN } = status;
  const main =
    status.discipline.leading_figure === "pace"
      ? {
          value: formatClock(pace),
          unit: "",
          note: " · per 500 m",
          goalUnit: "",
          goal: isKnown(target.pace_s_per_500m) ? formatClock(target.pace_s_per_500m) : "",
          offset: 3 * ((target.pace_s_per_500m ?? NaN) / pace - 1),
        }
      : {
          value: formatNumber(watts),
          unit: "W",
          note: status.power_estimated ? " · estimated" : "",
          goal: isKnown(target.power_w) ? formatNumber(target.power_w) : "",
          goalUnit: "W",
          offset: watts / (target.power_w ?? NaN) - 1,
        };
  const { heart_rate_low_bpm: low, heart_rate_high_bpm: high } = target;
  if (!isKnown(low) || !isKnown(high)) return main;
  // The gauge's band is 5% either side, and stands for the rates that are on target.
  const offset = (0.05 * (2 * bpm - low - high)) / (high - low + 1);
  return { ...main, goal: String(target.heart_rate_bpm), goalUnit: "bpm", offset };
}

/** A marker on a bar whose middle is the target. */
export function createGauge() {
  const element = h("div", { class: "ride-gauge" }, h("i"));
  return {
    element,
    /** @param {number} offset How far above the target the effort is, as a fraction. NaN hides the gauge. */
    show(offset) {
      element.classList.toggle("idle", !isKnown(offset));
      element.style.setProperty("--place", `${50 + Math.max(-48, Math.min(48, offset * 200 || 0))}%`);
    },
  };
}

/** @param {Feed} feed */
export function powerReadout(feed) {
  const [value, unit, goal, goalLabel] = [h("b"), h("small"), h("b"), h("span")];
  const [zone, verdict] = [h("span", { class: "ride-zone" }), h("span", { class: "ride-verdict" })];
  const target = h("div", { class: "ride-target" }, goalLabel, goal);
  const gauge = createGauge();
  const element = h(
    "section",
    { class: "ride-panel ride-power", "aria-label": "Power" },
    h("div", { class: "ride-caption" }, zone, verdict),
    h("div", { class: "ride-big" }, h("div", { class: "ride-value" }, value, unit), target),
    gauge.element,
  );
  /** @type {import("../lib/zones.js").Zone | undefined} */
  let shownZone;
  feed.onChange(({ status }) => {
    const now = headline(status);
    const { power_3s_w: watts, ftp_w: ftp } = status;
    const goalWatts = status.target?.power_w ?? NaN;
    shownZone = isKnown(watts) ? steadyZone(watts / ftp, goalWatts / ftp, shownZone) : undefined;
    const zoneName = isKnown(watts) && isNearTarget(watts / ftp, goalWatts / ftp) ? stepZoneName(goalWatts / ftp) : shownZone?.name;
    const effort = (status.state === "riding" && status.target?.effort) || "";
    setText(value, now.value);
    value.classList.toggle("long", now.value.replace(":", "").length > 3);
    setText(unit, now.unit);
    setText(goal, now.goal);
    setText(goalLabel, `Target ${now.goalUnit}`);
    setText(zone, shownZone ? `Z${shownZone.number} ${zoneName}${now.note}` : "No power");
    setText(verdict, (status.control.acting === "heart_rate" ? heartRateVerdicts : verdicts)[effort] ?? "");
    target.hidden = !now.goal;
    element.dataset.effort = effort;
    element.style.setProperty("--zone", `var(${shownZone?.color ?? "--line-strong"})`);
    gauge.show(effort ? now.offset : NaN);
  });
  return element;
}

/**
 * @param {import("./feed.js").Ride} ride
 * @returns {{ caption: string, value: string, detail: string, done?: number }}
 */
function clockFace({ status, plan }) {
  const { workout, elapsed_s, lap, lap_elapsed_s } = status;
  if (!workout?.step) {
    const detail = workout ? "Workout complete" : `Lap ${lap + 1} · ${formatClock(lap_elapsed_s)}`;
    return { caption: "Time", value: formatClock(elapsed_s), detail };
  }
  const { step, step_remaining_s: seconds, step_remaining_m: metres, step_elapsed_s: elapsed = 0 } = workout;
  const test = status.ramp_test;
  const face =
    test && !test.finished
      ? { caption: isKnown(test.ftp_w) ? `FTP so far ${test.ftp_w} W` : "Ramp test", detail: "Go on until you can't" }
      : {
          caption: placeInWorkout(effortNumbers(plan?.steps ?? [], status.ftp_w), workout.step_index),
          detail: describeStep(step, status.sport),
        };
  if (isKnown(metres)) return { ...face, value: `${metres} m`, done: 1 - metres / (step.distance_m ?? NaN) };
  if (!isKnown(seconds)) return { ...face, value: formatClock(Math.floor(elapsed)) };
  const done = elapsed / (elapsed + seconds);
  return { ...face, value: formatClock(Math.ceil(seconds)), done };
}

/** @param {Feed} feed */
export function clockReadout(feed) {
  const [caption, detail, value] = [
    h("span"),
    h("span", { class: "truncate" }),
    h("b", { role: "timer" }),
  ];
  const bar = h("progress", { "aria-label": "Done of this step" });
  const element = h(
    "section",
    { class: "ride-panel ride-clock", "aria-label": "Time" },
    h("div", { class: "ride-caption" }, caption, detail),
    h("div", { class: "ride-big" }, value),
    bar,
  );
  feed.onChange((ride) => {
    const face = clockFace(ride);
    setText(caption, face.caption);
    setText(detail, face.detail);
    setText(value, face.value);
    value.classList.toggle("long", face.value.length > 5);
    bar.classList.toggle("idle", !isKnown(face.done));
    bar.value = face.done || 0;
    element.classList.toggle("ending", (ride.status.workout?.step_remaining_s ?? Infinity) <= 5);
  });
  return element;
}

/**
 * Six tiles. Pressing one, or its number's key, picks what it shows.
 * @param {Feed} feed
 */
export function figureTiles(feed, set = rideFigures(feed.ride.status)) {
  let keys = chosenFigures(set);
  const tiles = keys.map((_, place) => {
    const [label, value, unit] = [h("span", { class: "truncate" }), h("b"), h("small")];
    const attributes = {
      class: "ride-panel ride-figure",
      title: `Choose this number (${place + 1})`,
      onclick: () => pick(place),
    };
    return {
      label,
      value,
      unit,
      element: h("button", attributes, label, h("span", null, value, unit)),
    };
  });

  function draw() {
    tiles.forEach((tile, place) => {
      const figure = set.figures[keys[place]];
      const reading = { label: figure.name, figure: keys[place], ...figure.read(feed.ride.status) };
      setText(tile.label, reading.label);
      setText(tile.value, reading.value);
      setText(tile.unit, reading.unit ?? "");
      Object.assign(tile.element.dataset, { figure: reading.figure, verdict: reading.verdict ?? "" });
    });
  }

  /** @param {number} place */
  function pick(place) {
    const choices = Object.entries(set.figures).map(([key, figure]) => {
      const choose = () => {
        chooseFigure(set, place, key);
        keys = chosenFigures(set);
        draw();
        dialog.close();
      };
      return button(figure.name, choose, { kind: key === keys[place] ? "primary" : undefined });
    });
    const dialog = openDialog("Show here", h("div", { class: "ride-choices" }, choices));
  }

  feed.onChange(draw);
  return {
    element: h(
      "div",
      { class: "ride-figures" },
      tiles.map((tile) => tile.element),
    ),
    /** @param {KeyboardEvent} event */
    key(event) {
      const place = Number(event.key) - 1;
      if (tiles[place]) pick(place);
      return Boolean(tiles[place]);
    },
  };
}
