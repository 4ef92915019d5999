// The ride's buttons and dials. Each has a key, which its tooltip and the key list give.

import { api } from "../lib/api.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { fill, h, setText } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { showError, toast } from "../lib/toast.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./feed.js").Status} Status */

/**
 * By the command's action. `key` is the value's in the status, and `change` the command's.
 * @type {Record<string, { label: string, key: import("./figures.js").NumberKey<Api.RideStatusControl>, unit: string, change: string, step: number }>}
 */
const dials = {
  intensity: {
    label: "Intensity",
    key: "intensity_percent",
    unit: "%",
    change: "change_percent",
    step: 1,
  },
  power: { label: "Power", key: "power_w", unit: "W", change: "change_w", step: 5 },
  resistance: {
    label: "Resistance",
    key: "resistance_percent",
    unit: "%",
    change: "change_percent",
    step: 5,
  },
  gear: { label: "Gear", key: "gear", unit: "", change: "change", step: 1 },
  grade: { label: "Slope", key: "grade_percent", unit: "%", change: "change_percent", step: 0.5 },
  heart_rate: { label: "Hold", key: "heart_rate_bpm", unit: "bpm", change: "change_bpm", step: 1 },
  ceiling: { label: "At most", key: "ceiling_w", unit: "W", change: "change_w", step: 5 },
};

/** @type {Record<string, [short: string, name: string, meaning: string]>} */
const modes = {
  erg: ["ERG", "ERG", "The trainer holds the power, whatever your cadence"],
  resistance: ["Resistance", "Resistance", "A fixed brake: pedal faster for more power"],
  slope: ["Slope", "Slope", "Feels like a road, with 24 virtual gears"],
  heart_rate: ["Heart rate", "Heart rate hold", "Power adjusts to keep a heart rate"],
};

/** @param {Status} status */
function dialsFor({ control, workout, course, erg, heart_rate }) {
  const hasStep = Boolean(workout?.step);
  if (control.outside || heart_rate) return [];
  // A pace is held as it was set. Only a share of FTP is scaled.
  if (erg && workout?.step?.start_fraction === undefined) return [];
  if (control.acting === "guided") return hasStep ? ["intensity"] : [];
  if (control.acting === "slope") return course ? ["gear"] : ["gear", "grade"];
  if (control.acting === "resistance") return ["resistance"];
  if (control.acting === "heart_rate")
    return control.mode === "erg" ? ["ceiling"] : ["heart_rate", "ceiling"];
  return [hasStep ? "intensity" : "power"];
}

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} summary For the key list.
 * @property {(status: Status) => [string, import("../lib/icons.js").IconName] | false} face
 *   The button's label and icon, or false where it does not apply.
 * @property {(feed: Feed) => Promise<unknown> | void} run
 */

/** @type {(action: string, done: string) => Action["run"]} */
const confirmed = (action, done) => (feed) => feed.send({ action }).then(() => toast(done));

/** A monitor that has the workout keeps its time: it cannot pause, and its steps cannot change. */
const isOnMonitor = (/** @type {Pick<Status, "erg">} */ { erg }) => erg?.monitor === "in_step" || erg?.monitor === "programming";

const isTesting = (/** @type {Status} */ status) => status.ramp_test?.finished === false;

/** @type {Record<string, Action>} */
export const actions = {
  mode: {
    key: "m",
    summary: "Choose ERG, resistance, slope or heart rate hold",
    face: ({ control }) => control.modes.length > 1 && [modes[control.mode][0], "bolt"],
    run: chooseMode,
  },
  extend: {
    key: "e",
    summary: "Extend the step by a minute",
    face: (status) => status.workout?.step_remaining_s !== undefined && !isOnMonitor(status) && ["+1 min", "clock"],
    run: (feed) => feed.send({ action: "extend" }),
  },
  undo: {
    key: "u",
    summary: "Go back to the step that was just skipped",
    face: ({ workout }) => Boolean(workout?.can_undo_skip) && ["Undo", "undo"],
    run: (feed) => feed.send({ action: "undo_skip" }),
  },
  repeat: {
    key: "r",
    summary: "Repeat the step",
    face: (status) => Boolean(status.workout?.step) && !isTesting(status) && !isOnMonitor(status) && ["Repeat", "repeat"],
    run: confirmed("repeat", "The step will come again."),
  },
  skip: {
    key: "n",
    summary: "Skip to the next step",
    face: (status) => Boolean(status.erg ? status.workout?.next : status.workout?.step) && !isTesting(status) && ["Skip", "skip"],
    run: (feed) => feed.send({ action: "skip" }),
  },
  done: {
    key: "d",
    summary: "End the ramp test, and cool down",
    face: (status) => isTesting(status) && ["I'm done", "check"],
    run: (feed) => feed.send({ action: "end_test" }),
  },
  lap: {
    key: "l",
    summary: "Start a new lap",
    face: ({ workout }) => !workout?.step && ["Lap", "flag"],
    run: confirmed("lap", "New lap."),
  },
  pause: {
    key: " ",
    summary: "Pause or resume",
    face: ({ state, elapsed_s, erg }) => {
      if (isOnMonitor({ erg }) && state !== "paused") return false;
      if (state === "riding") return ["Pause", "pause"];
      return [state === "waiting" && elapsed_s === 0 ? "Start" : "Resume", "play"];
    },
    run: (feed) => feed.send({ action: feed.ride.status.state === "riding" ? "pause" : "resume" }),
  },
  finish: {
    key: "f",
    summary: "Finish and save",
    face: () => ["Finish", "stop"],
    async run({ ride }) {
      const text = "It will be saved in your history.";
      if (
        ride.status.elapsed_s === 0 ||
        (await confirmDialog(ride.status.erg || ride.status.heart_rate ? "Finish here?" : "Finish the ride?", text, "Finish and save", "primary"))
      ) {
        await api.post("/api/rides/{id}/finish", {}, { id: ride.id });
      }
    },
  },
};

/** @param {Action} action */
export const keyName = ({ key }) => (key === " " ? "Space" : key.toUpperCase());

/** @type {Record<string, [place: number, direction: number]>} */
const dialKeys = {
  ArrowUp: [0, 1],
  "+": [0, 1],
  "=": [0, 1],
  ArrowDown: [0, -1],
  "-": [0, -1],
  "]": [1, 1],
  "[": [1, -1],
};

/** @param {Feed} feed */
function chooseMode(feed) {
  const { control } = feed.ride.status;
  /** @type {HTMLElement[]} */
  const choices = control.modes.map((mode) => {
    const onclick = () => {
      dialog.close();
      feed.send({ action: "mode", mode });
    };
    const words = h(
      "span",
      { class: "grow" },
      h("b", null, modes[mode][1]),
      h("br"),
      h("small", null, modes[mode][2]),
    );
    return h(
      "button",
      { onclick, "aria-pressed": mode === control.mode },
      words,
      mode === control.mode && icon("check"),
    );
  });
  const dialog = openDialog("Trainer mode", h("div", { class: "list" }, choices));
  choices[control.modes.indexOf(control.mode)]?.focus();
}

/**
 * @param {Feed} feed
 * @param {string} name
 * @param {number} direction
 */
function turn(feed, name, direction) {
  feed.send({ action: name, [dials[name].change]: direction * dials[name].step }).catch(showError);
}

/**
 * A button that repeats while it is held.
 * @param {string} label
 * @param {"plus" | "minus"} name
 * @param {() => void} step
 */
function stepper(label, name, step) {
  const element = h("button", { class: "button icon-only", "aria-label": label }, icon(name));
  let timer = 0;
  let hasRepeated = false;
  const repeat = () => {
    if (!element.isConnected) return;
    hasRepeated = true;
    step();
    timer = setTimeout(repeat, 140);
  };
  element.addEventListener("pointerdown", (event) => {
    hasRepeated = false;
    clearTimeout(timer);
    if (event.button === 0) timer = setTimeout(repeat, 500);
  });
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
    element.addEventListener(type, () => clearTimeout(timer));
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", (event) => (hasRepeated && event.detail > 0) || step());
  return element;
}

/** @param {Feed} feed */
export function dialRow(feed) {
  const element = h("div", { class: "ride-dials" });
  /** @type {{ name: string, value: HTMLElement }[]} */
  let shown = [];
  feed.onChange(({ status }) => {
    const names = dialsFor(status);
    if (names.join() !== shown.map((dial) => dial.name).join()) {
      shown = names.map((name) => ({ name, value: h("b") }));
      const groups = shown.map(({ name, value }) => {
        const { label } = dials[name];
        return h(
          "div",
          { class: "ride-dial", role: "group", "aria-label": label },
          stepper(`${label}: less`, "minus", () => turn(feed, name, -1)),
          h("div", null, h("small", null, label), value),
          stepper(`${label}: more`, "plus", () => turn(feed, name, 1)),
        );
      });
      fill(element, groups);
    }
    for (const { name, value } of shown) {
      const { key, step, unit } = dials[name];
      setText(value, formatNumber(status.control[key], step < 1 ? 1 : 0, unit));
    }
  });
  return element;
}

/**
 * @param {Feed} feed
 * @param {string} name Of an action.
 */
export function actionButton(feed, name) {
  const action = actions[name];
  const title = `${action.summary} (${keyName(action)})`;
  const element = h("button", {
    class: `button ride-action ${name}`,
    title,
    onclick: () => action.run(feed),
  });
  feed.onChange(({ status }) => {
    const face = action.face(status);
    element.hidden = !face;
    if (face && face[0] !== element.textContent) fill(element, icon(face[1]), face[0]);
  });
  return element;
}

/**
 * Does what a key stands for, and returns whether it stands for anything.
 * @param {Feed} feed
 * @param {KeyboardEvent} event
 */
export function pressControl(feed, event) {
  const { status } = feed.ride;
  const [place, direction] = dialKeys[event.key] ?? [];
  const dial = dialsFor(status)[place];
  const action = Object.values(actions).find(
    ({ key, face }) => key === event.key.toLowerCase() && face(status),
  );
  if (dial) turn(feed, dial, direction);
  else if (!event.repeat) action?.run(feed);
  return Boolean(dial || action);
}
