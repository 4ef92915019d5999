// The game's tunes. A left turn falls and comes from the left, and a right turn rises and comes from the right.

import { beep } from "../lib/audio.js";
import { option } from "../lib/options.js";
import { cuesBetween } from "./cues.js";

/**
 * Notes are semitones above the C of 523 Hz, one for each `step` seconds. The last rings on for `hold`.
 * @type {Record<string, { notes: number[], step: number, hold?: number, pan?: number, shape?: OscillatorType } | undefined>}
 */
const tunes = {
  left: { notes: [7, 0], step: 0.13, pan: -0.8 },
  right: { notes: [0, 7], step: 0.13, pan: 0.8 },
  straight: { notes: [4, 4], step: 0.13 },
  choice: { notes: [12], step: 0.03 },
  countdown: { notes: [9], step: 0.06 },
  last_seconds: { notes: [16], step: 0.14 },
  offers: { notes: [7, 12, 7, 12], step: 0.09 },
  pick_up: { notes: [-5, 0, 4, 7], step: 0.07, hold: 0.2 },
  drop: { notes: [11, 16], step: 0.08, hold: 0.25 },
  delivered: { notes: [0, 4, 7, 12, 16, 19, 24], step: 0.075, hold: 0.45 },
  late: { notes: [4, 3, 0], step: 0.18, hold: 0.3 },
  lost: { notes: [-5, -6, -7, -12], step: 0.22, hold: 0.5 },
  damage: { notes: [30, 25, 28], step: 0.035, shape: "square" },
  medal: { notes: [7, 7, 7, 12, 16], step: 0.11, hold: 0.6 },
  complete: { notes: [0, 4, 7, 12, 7, 12, 16, 19], step: 0.13, hold: 0.8 },
};

/** Gives the function to call with each status. */
export function courseSounds() {
  /** @type {Api.CourseStatus | undefined} */
  let before;
  return (/** @type {Api.CourseStatus} */ status) => {
    const cues = before && option("beeps", true) ? cuesBetween(before, status) : [];
    before = status;
    let delay = 0;
    for (const { notes, step, hold = step, pan, shape = "triangle" } of cues.flatMap((cue) => tunes[cue] ?? [])) {
      notes.forEach((note, index) => {
        const seconds = index === notes.length - 1 ? hold : step;
        beep(523.25 * 2 ** (note / 12), seconds * 0.7, { delay, pan, shape });
        delay += seconds;
      });
      delay += 0.15;
    }
  };
}
