// The structure of a workout: its steps laid out in time, its efforts, and its repeats.

import { isKnown } from "./format.js";

/**
 * A step of a workout or of a ride's plan.
 * @typedef {Partial<Api.WorkoutStep & { low_bpm: number, high_bpm: number }>} Step
 *
 * A step laid out in time, with its targets as fractions of FTP.
 * @typedef {{ from: number, to: number, start: number, end: number, hasTarget: boolean }} Block
 */

/** The top of the endurance zone. What is harder counts as work. */
const easyLimit = 0.755;

/**
 * A step with no set time is given a nominal one, and a step with no target a nominal height.
 * @param {Step[]} steps
 * @param {number} ftpW
 * @returns {Block[]}
 */
export function layOutSteps(steps, ftpW) {
  let clock = 0;
  return steps.map((step) => {
    const from = clock;
    clock += step.duration_s ?? (step.distance_m ? step.distance_m / 4 : 120);
    const start = step.start_fraction ?? (step.start_w ?? NaN) / ftpW;
    const end = step.end_fraction ?? (step.end_w ?? NaN) / ftpW;
    if (!isKnown(start)) return { from, to: clock, start: 0.6, end: 0.6, hasTarget: false };
    return { from, to: clock, start, end: isKnown(end) ? end : start, hasTarget: true };
  });
}

/**
 * The fraction of FTP that the top of a drawing of these blocks stands for.
 * @param {Block[]} blocks
 */
export function profileCeiling(blocks) {
  return blocks.reduce((top, block) => Math.max(top, block.start, block.end), 1.15) * 1.05;
}

/**
 * For each step, the number of the effort that it belongs to, from 1, or 0 if it is easy. An effort
 * is a stretch of hard steps with no easy one between them.
 * @param {Step[]} steps
 * @param {number} ftpW
 */
export function effortNumbers(steps, ftpW) {
  const blocks = layOutSteps(steps, ftpW);
  const isRest = (/** @type {number} */ index) => steps[index]?.role === "rest";
  const isWork = blocks.map(({ start, end, hasTarget }, index) => {
    if (isRest(index)) return false;
    if (hasTarget) return (start + end) / 2 > easyLimit;
    // With no power to go by, only a marked rest beside it shows that a step is an effort.
    return isRest(index + 1) || (isRest(index - 1) && !(blocks[index - 2]?.hasTarget ?? false));
  });
  let count = 0;
  return isWork.map((isHard, index) => (!isHard ? 0 : isWork[index - 1] ? count : ++count));
}

/**
 * Where a step lies in its workout, like `Effort 1 of 4`.
 * @param {number[]} efforts As `effortNumbers` gives them.
 * @param {number} index
 */
export function placeInWorkout(efforts, index) {
  const highest = (/** @type {number[]} */ numbers) => numbers.reduce((top, each) => Math.max(top, each), 0);
  const [count, begun] = [highest(efforts), highest(efforts.slice(0, index + 1))];
  if (count < 2) return `Step ${index + 1} of ${efforts.length}`;
  if (efforts[index]) return `Effort ${begun} of ${count}`;
  if (begun === 0) return "Warm-up";
  return begun === count ? "Cool-down" : `Rest · ${count - begun} to go`;
}

/**
 * Folds steps that repeat, as in `3 × (hard, easy)`.
 * @template Item
 * @param {Item[]} items
 * @returns {{ count: number, items: Item[] }[]}
 */
export function foldRepeats(items) {
  const longestRound = 12;
  const keys = items.map((item) => JSON.stringify(item));
  const groups = [];
  for (let first = 0; first < items.length; ) {
    let best = { count: 1, length: 1 };
    for (let length = 1; length <= longestRound; length += 1) {
      let end = first + length;
      while (end < keys.length && keys[end] === keys[end - length]) end += 1;
      const count = Math.floor((end - first) / length);
      if (count > 1 && count * length > best.count * best.length) best = { count, length };
    }
    groups.push({ count: best.count, items: items.slice(first, first + best.length) });
    first += best.count * best.length;
  }
  return groups;
}
