// The heart rate so far in its zones' colours, over the workout's targets and rests.

import { scaleEdges, zoneOf } from "../heart/scale.js";
import { color, createCanvas, font, traceLine } from "../lib/canvas.js";
import { isKnown } from "../lib/format.js";

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function heartRateTrace(feed, signal) {
  const canvas = createCanvas((context, width, height) => draw(context, width, height, feed.ride), {
    label: "Heart rate so far, with the workout's targets",
    signal,
    class: "ride-panel ride-trace",
  });
  let drawn = "";
  feed.onChange(({ samples, plan }) => {
    const inputs = `${samples.length} ${plan?.revision}`;
    if (inputs !== drawn) canvas.redraw();
    drawn = inputs;
    canvas.element.dataset.seconds = String(samples.length);
  });
  return canvas.element;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {import("./feed.js").Ride} ride
 */
function draw(context, width, height, { samples, plan, status }) {
  const tops = status.heart_rate?.zone_tops_bpm;
  if (!tops) return;
  const planned = plan?.duration_s ?? 0;
  // Past the plan, the axis grows five minutes at a time, so that the picture holds still.
  const seconds = plan && samples.length <= planned ? planned : Math.max(300, Math.ceil(samples.length / 300) * 300);
  const edges = scaleEdges(tops);
  const lowest = samples.reduce((low, sample) => Math.min(low, sample.heart_rate_bpm ?? low), edges[0] + 5) - 5;
  const highest = Math.max(edges[edges.length - 1], (status.heart_rate?.max_bpm ?? 0) + 5);
  const x = (/** @type {number} */ time) => (time / seconds) * width;
  const y = (/** @type {number} */ bpm) => height * (1 - (bpm - lowest) / (highest - lowest));
  const zoneColor = (/** @type {number} */ bpm) => color(`--zone-${zoneOf(bpm, tops)}`);

  let from = 0;
  for (const { duration_s = 0, low_bpm: low, high_bpm: high, role } of plan?.steps ?? []) {
    const [left, wide] = [x(from), x(duration_s)];
    from += duration_s;
    if (isKnown(low) && isKnown(high)) {
      Object.assign(context, { fillStyle: zoneColor((low + high) / 2), globalAlpha: 0.35 });
      context.fillRect(left, y(high), Math.max(1, wide - 1), y(low) - y(high));
    } else if (role !== "rest") {
      Object.assign(context, { fillStyle: color("--surface-2"), globalAlpha: 1 });
      context.fillRect(left, 0, Math.max(1, wide - 1), height);
    }
  }

  context.globalAlpha = 0.6;
  const now = x(samples.length);
  for (let left = 0; left < now; left += 1) {
    const bpm = samples[Math.floor((left / width) * seconds)]?.heart_rate_bpm;
    if (!isKnown(bpm)) continue;
    context.fillStyle = zoneColor(bpm);
    context.fillRect(left, y(bpm), 1, height);
  }

  Object.assign(context, { globalAlpha: 1, font: font(12, 600), textAlign: "right" });
  for (const top of tops) {
    context.fillStyle = color("--line-strong");
    for (let left = 0; left < width; left += 9) context.fillRect(left, Math.round(y(top)), 4, 1);
    context.fillStyle = color("--muted");
    if (height > 110) context.fillText(String(top), width - 8, y(top) - 3);
  }
  context.beginPath();
  traceLine(context, samples.length, (index) => x(index + 0.5), (index) => y(samples[index].heart_rate_bpm ?? NaN));
  Object.assign(context, { strokeStyle: color("--text"), fillStyle: color("--text"), lineWidth: 2, lineJoin: "round" });
  context.stroke();
  if (plan) context.fillRect(now - 1, 0, 2, height);
}
