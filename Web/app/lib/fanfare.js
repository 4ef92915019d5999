// The sound of a new best. It plays once, on the screen that showed the ride.

import { beep } from "./audio.js";

/** @type {string | undefined} */
let expected;

/** @param {string} activityId Of a ride that has just ended. */
export function expectFanfare(activityId) {
  expected = activityId;
}

/** @param {string} activityId */
export function playFanfare(activityId) {
  if (activityId !== expected) return;
  expected = undefined;
  [523, 659, 784, 1047].forEach((hertz, note) => setTimeout(() => beep(hertz, note === 3 ? 0.5 : 0.12), note * 140));
}
