// Buttons and their actions in words.

/** @typedef {Api.ButtonPress["action"]} Action */
/** @typedef {"zwift" | "open" | "di2" | "gamepad" | "remote"} Family */

/** @type {Record<Action, [name: string, meaning: string]>} */
export const actionWords = {
  shift_up: ["Shift up", "A harder gear. In ERG, more power"],
  shift_down: ["Shift down", "An easier gear. In ERG, less power"],
  harder: ["Harder", "Raises a workout’s intensity by 1%"],
  easier: ["Easier", "Lowers a workout’s intensity by 1%"],
  steer_left: ["Steer left", "At the next junction in a city"],
  steer_right: ["Steer right", "At the next junction in a city"],
  straight_on: ["Straight on", "At the next junction in a city"],
  turn_round: ["Turn round", "In a city"],
  skip: ["Skip", "Goes on to the workout’s next step"],
  lap: ["Lap", "Starts a new lap"],
  pause_or_resume: ["Pause or resume", "One button for both"],
  pause: ["Pause only", "For a button that never resumes"],
  resume: ["Resume only", "For a button that never pauses"],
  nothing: ["Nothing", "Assign it an action below"],
};

/** @type {[Family, string][]} */
export const families = [
  ["zwift", "Zwift Click, Play or Ride"],
  ["open", "OpenBikeControl"],
  ["di2", "Shimano Di2"],
  ["gamepad", "Gamepad"],
  ["remote", "Remote or keyboard"],
];

/**
 * The kinds of controller that have this button.
 * @param {string} button
 * @returns {Family[]}
 */
export function familiesOf(button) {
  if (button.startsWith("key_")) return ["remote"];
  if (button.startsWith("gamepad_")) return ["gamepad"];
  if (button.startsWith("channel_")) return ["di2"];
  if (/^(left|right|up|down)$/.test(button)) return ["zwift", "open"];
  return /^([abyz]$|left_|right_)/.test(button) ? ["zwift"] : ["open"];
}

/**
 * @param {string} [name] What a controller advertises.
 * @returns {Family}
 */
export const familyOfDevice = (name = "") =>
  name.startsWith("Zwift") ? "zwift" : name.startsWith("RDR") ? "di2" : "open";

/** By their numbers in the standard layout. */
const gamepadButtons = [
  ...["A", "B", "X", "Y", "Left bumper", "Right bumper", "Left trigger", "Right trigger", "Back", "Start"],
  ...["Left stick press", "Right stick press", "Pad up", "Pad down", "Pad left", "Pad right"],
];

/** @type {Record<string, string | undefined>} */
const special = {
  right_shift_upper: "Right upper shifter, or +",
  left_shift_upper: "Left upper shifter, or −",
  right_shift_lower: "Right lower shifter",
  left_shift_lower: "Left lower shifter",
  gamepad_axis_0_low: "Stick left",
  gamepad_axis_0_high: "Stick right",
  gamepad_axis_1_low: "Stick up",
  gamepad_axis_1_high: "Stick down",
  key_MediaTrackNext: "Next track",
  key_MediaTrackPrevious: "Previous track",
  key_MediaPlayPause: "Play or pause",
  key_AudioVolumeUp: "Volume up",
  key_AudioVolumeDown: "Volume down",
};

/** @param {string} button */
export function buttonName(button) {
  const number = /^gamepad_(\d+)$/.exec(button)?.[1];
  if (number) return gamepadButtons[Number(number)] ?? `Button ${number}`;
  const words = button
    .replace(/^(key|gamepad)_(?=.)/, "")
    .replace(/_long$/, ", held")
    .replace(/(?!^)_/g, " ")
    .replace(/([a-z])([A-Z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`);
  return special[button] ?? words.charAt(0).toUpperCase() + words.slice(1);
}
