// Draws a workout's targets as blocks in their zones' colours.

import { color, createCanvas } from "./canvas.js";
import { layOutSteps, profileCeiling } from "./steps.js";
import { powerZone } from "./zones.js";

/** @typedef {import("./steps.js").Block} Block */
/** @typedef {import("./steps.js").Step} Step */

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
