// Draws a workout's targets as blocks in their zones' colours.

import { color, createCanvas } from "./canvas.js";
import { isKnown } from "./format.js";
import { powerZone } from "./zones.js";

/**
 * A step of a workout's summary.
 * @typedef {{ duration_s?: number, distance_m?: number, start_fraction?: number,
 *   end_fraction?: number, start_w?: number, end_w?: number } & Record<string, any>} Step
 *
 * A step laid out in time, with its targets as fractions of FTP.
 * @typedef {{ from: number, to: number, start: number, end: number, hasTarget: boolean }} Block
 */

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
 * @param {CanvasRenderingContext2D} context
 * @param {Block[]} blocks
 * @param {(seconds: number) => number} x
 * @param {(fraction: number) => number} y
 */
export function drawBlocks(context, blocks, x, y) {
  for (const block of blocks) {
    const left = x(block.from);
    const right = x(block.to) - (x(block.to) - left > 4 ? 1 : 0);
    const zone = powerZone((block.start + block.end) / 2);
    context.fillStyle = color(block.hasTarget ? zone.color : "--line-strong");
    context.beginPath();
    context.moveTo(left, y(0));
    context.lineTo(left, y(block.start));
    context.lineTo(right, y(block.end));
    context.lineTo(right, y(0));
    context.fill();
  }
}

/**
 * A whole workout's profile, as a thumbnail or larger.
 * @param {Step[]} steps
 * @param {{ signal: AbortSignal, ftpW?: number, height?: number }} options
 */
export function profilePicture(steps, { signal, ftpW = 200, height = 64 }) {
  const blocks = layOutSteps(steps, ftpW);
  const [length, ceiling] = [blocks[blocks.length - 1]?.to || 1, profileCeiling(blocks)];
  return createCanvas(
    (context, width, fullHeight) => {
      const x = (/** @type {number} */ seconds) => (seconds / length) * width;
      drawBlocks(context, blocks, x, (fraction) => fullHeight * (1 - fraction / ceiling));
    },
    { label: "The workout's profile", signal, height },
  ).element;
}
