// The structure of a workout: its steps laid out in time, its efforts, and its repeats.

import { isKnown } from "./format.js";

/**
 * A step of a workout or of a ride's plan.
 * @typedef {Partial<Api.WorkoutStep & { low_bpm: number, high_bpm: number, full_duration_s: number }>} Step
 *
 * A step laid out in time, with its targets as fractions of FTP.
 * @typedef {{ from: number, to: number, start: number, end: number, hasTarget: boolean }} Block
 *
 * A stretch of hard steps, with its highest target.
 * @typedef {{ seconds: number, top: number }} Effort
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
 * is a stretch of hard steps with no easy one between them, and that is no part of the warm-up.
 * @param {Step[]} steps
 * @param {number} ftpW
 */
export function effortNumbers(steps, ftpW) {
  const blocks = layOutSteps(steps.map((step) => ({ ...step, duration_s: step.full_duration_s ?? step.duration_s })), ftpW);
  const isRest = (/** @type {number} */ index) => steps[index]?.role === "rest";
  const isWork = blocks.map(({ start, end, hasTarget }, index) => {
    if (isRest(index)) return false;
    if (hasTarget) return (start + end) / 2 > easyLimit;
    // With no power to go by, only a marked rest beside it shows that a step is an effort.
    return isRest(index + 1) || (isRest(index - 1) && !(blocks[index - 2]?.hasTarget ?? false));
  });
  /** @type {Effort[]} */
  const efforts = [];
  const numbers = blocks.map(({ from, to, start, end }, index) => {
    if (!isWork[index]) return 0;
    if (!isWork[index - 1]) efforts.push({ seconds: 0, top: 0 });
    const effort = efforts[efforts.length - 1];
    Object.assign(effort, { seconds: effort.seconds + to - from, top: Math.max(effort.top, start, end) });
    return efforts.length;
  });
  const primers = countPrimers(efforts);
  return numbers.map((number) => Math.max(0, number - primers));
}

/**
 * A warm-up may end with up to four short efforts, which wake the legs. They are told from the work
 * by each later effort being far longer, or clearly harder.
 * @param {Effort[]} efforts
 */
function countPrimers(efforts) {
  /** @type {(primer: Effort, work: Effort) => boolean} */
  const isSlighter = (primer, work) =>
    (primer.seconds <= 60 && work.seconds >= 3 * primer.seconds) || (primer.seconds <= 30 && primer.top < 1.11 && work.top > primer.top + 0.04);
  const arePrimers = (/** @type {number} */ count) =>
    count < efforts.length && efforts.slice(0, count).every((primer) => efforts.slice(count).every((work) => isSlighter(primer, work)));
  return [1, 2, 3, 4].find(arePrimers) ?? 0;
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
