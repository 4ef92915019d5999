// The workout's profile, with the power and the heart rate so far drawn over it.

import { color, createCanvas, font, traceLine } from "../lib/canvas.js";
import { isKnown } from "../lib/format.js";
import { drawBlocks } from "../lib/profile.js";
import { layOutSteps, profileCeiling } from "../lib/steps.js";
import { powerZone } from "../lib/zones.js";

/** @typedef {import("./feed.js").Ride} Ride */
/** @typedef {(value: number) => number} Scale */

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function rideTrace(feed, signal) {
  const label = "The workout's profile, with power and heart rate so far";
  const canvas = createCanvas((context, width, height) => draw(context, width, height, feed.ride), {
    label,
    signal,
    class: "ride-panel ride-trace",
  });
  /** @type {unknown[]} */
  let drawn = [];
  feed.onChange(({ samples, plan, status }) => {
    const inputs = [samples.length, plan, status.control.intensity_percent];
    if (inputs.some((input, index) => input !== drawn[index])) canvas.redraw();
    drawn = inputs;
    canvas.element.dataset.seconds = String(samples.length);
  });
  return canvas.element;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {Ride} ride
 */
function draw(context, width, height, { samples, plan, status }) {
  const ftp = status.ftp_w;
  const intensity = status.control.intensity_percent / 100;
  const steps = (plan?.steps ?? []).map((step) => ({
    ...step,
    start_fraction: undefined,
    end_fraction: undefined,
  }));
  const blocks = layOutSteps(steps, ftp / intensity);
  const planned = blocks[blocks.length - 1]?.to ?? 0;
  // Past the plan, the axis grows five minutes at a time, so that the picture holds still.
  const seconds =
    samples.length <= planned && plan
      ? planned
      : Math.max(600, Math.ceil(samples.length / 300) * 300);
  // A sprint may leave the picture rather than flatten the rest.
  const peak = samples.reduce((top, sample) => Math.max(top, sample.power_w ?? 0), 0) / ftp;
  const ceiling = Math.max(profileCeiling(blocks), Math.min(peak * 1.05, 2));
  const keyHeight = height > 90 ? 24 : 0;
  /** @type {Scale} */
  const x = (time) => (time / seconds) * width;
  /** @type {Scale} */
  const y = (fraction) => height - ((height - keyHeight) * fraction) / ceiling;
  const now = x(samples.length);

  context.save();
  context.beginPath();
  context.rect(now, 0, width, height);
  context.clip();
  drawBlocks(context, blocks, x, y);
  context.restore();

  // What has been ridden shows the target as it was then, or else the power itself.
  context.globalAlpha = 0.4;
  for (let left = 0; left < now; left += 1) {
    const sample = samples[Math.floor((left / width) * seconds)];
    const watts = sample?.target_w ?? sample?.power_w;
    if (!isKnown(watts)) continue;
    context.fillStyle = color(powerZone(watts / ftp).color);
    context.fillRect(left, y(watts / ftp), Math.min(1, now - left), height);
  }
  context.globalAlpha = 1;

  context.fillStyle = color("--line-strong");
  for (let left = 0; left < width; left += 9) context.fillRect(left, Math.round(y(1)), 4, 1);
  context.lineJoin = "round";
  /** @type {(token: string, thickness: number, at: Scale) => void} */
  const line = (token, thickness, at) => {
    context.beginPath();
    traceLine(context, samples.length, (index) => x(index + 0.5), at);
    Object.assign(context, { strokeStyle: color(token), lineWidth: thickness });
    context.stroke();
  };
  line(
    "--heart-rate",
    2,
    (index) => height * (1 - ((samples[index].heart_rate_bpm ?? NaN) - 40) / 170),
  );
  line("--text", 1.75, (index) => y((samples[index].power_w ?? NaN) / ftp));
  context.fillStyle = color("--text");
  context.fillRect(now - 1, keyHeight, 2, height);
  if (keyHeight) drawKey(context, width, `FTP ${ftp} W`);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {string} threshold
 */
function drawKey(context, width, threshold) {
  context.font = font(12, 600);
  context.textAlign = "right";
  let right = width - 12;
  for (const [text, token] of [
    [`┄ ${threshold}`, "--muted"],
    ["— Heart rate", "--heart-rate"],
    ["— Power", "--text"],
  ]) {
    context.fillStyle = color(token);
    context.fillText(text, right, 19);
    right -= context.measureText(text).width + 14;
  }
}
