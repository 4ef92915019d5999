// The force of the last strokes. A machine that sends none shows the pace over time.

import { color, createCanvas, font, traceLine } from "../../lib/canvas.js";
import { h, setText } from "../../lib/dom.js";
import { formatClock, formatNumber, isKnown } from "../../lib/format.js";
import { paceAt } from "../../lib/pace.js";

const strokesShown = 4;
const secondsShown = 180;

/**
 * @param {import("../feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function curvePanel(feed, signal) {
  /** @type {number[][]} */
  let strokes = [];
  const canvas = createCanvas(
    (context, width, height) => (strokes.length > 0 ? drawForce(context, width, height, strokes) : drawPace(context, width, height, feed.ride)),
    { label: "The force of the last strokes, or the pace over time", signal },
  );
  const [title, drag] = [h("span", { class: "truncate" }), h("span")];
  let seconds = 0;
  feed.onChange(({ status: { erg }, samples }) => {
    const curve = erg?.force_curve_n ?? [];
    const isNewStroke = curve.length > 1 && String(curve) !== String(strokes[strokes.length - 1]);
    if (isNewStroke) strokes = [...strokes, curve].slice(-strokesShown);
    if (isNewStroke || samples.length !== seconds) canvas.redraw();
    seconds = samples.length;
    canvas.element.dataset.seconds = String(seconds);
    setText(title, strokes.length > 0 ? "Force curve" : "Pace");
    setText(drag, isKnown(erg?.drag_factor) ? `Drag ${formatNumber(erg?.drag_factor)}` : "");
  });
  return h("section", { class: "ride-panel erg-curve" }, h("div", { class: "ride-caption" }, title, drag), canvas.element);
}

/**
 * The newest stroke is filled, and those before it are faint lines.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {number[][]} strokes
 */
function drawForce(context, width, height, strokes) {
  // The scale moves in steps, so that a harder stroke looks harder.
  const top = Math.ceil(Math.max(...strokes.flat(), 1) / 200) * 200;
  const longest = Math.max(...strokes.map((stroke) => stroke.length)) + 1;
  context.strokeStyle = context.fillStyle = color("--speed");
  context.lineJoin = "round";
  strokes.forEach((stroke, age) => {
    const isNewest = age === strokes.length - 1;
    context.beginPath();
    [0, ...stroke, 0].forEach((force, index) => context.lineTo((index / longest) * width, height - 2 - (force / top) * (height - 4)));
    context.globalAlpha = 0.18;
    if (isNewest) context.fill();
    Object.assign(context, { globalAlpha: isNewest ? 1 : 0.3, lineWidth: isNewest ? 3 : 1.5 });
    context.stroke();
  });
  if (width < 300) return;
  const size = Math.max(12, Math.round(width / 36));
  Object.assign(context, { globalAlpha: 1, fillStyle: color("--muted"), font: font(size, 600), textAlign: "right" });
  context.fillText(`Peak ${formatNumber(Math.max(...strokes[strokes.length - 1]), 0, "N")}`, width, size + 2);
}

/**
 * Faster is higher.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {import("../feed.js").Ride} ride
 */
function drawPace(context, width, height, { samples, status }) {
  const paces = samples.slice(-secondsShown).map(({ power_w: watts }) => (watts ? paceAt(watts) : NaN));
  const known = paces.filter(isKnown).sort((one, other) => one - other);
  const middle = Math.round((status.erg?.target_pace_s ?? known[known.length >> 1] ?? 120) / 5) * 5;
  const y = (/** @type {number} */ pace) => height * Math.min(Math.max(0.5 + (pace - middle) / 32, 0.02), 0.98);
  const left = 38;
  Object.assign(context, { font: font(12, 600), textBaseline: "middle" });
  for (const pace of height > 70 ? [middle - 10, middle, middle + 10] : [middle]) {
    context.fillStyle = color("--line");
    context.fillRect(left, y(pace), width, 1);
    context.fillStyle = color("--muted");
    context.fillText(formatClock(pace), 0, y(pace));
  }
  context.beginPath();
  traceLine(context, paces.length, (index) => left + (index / secondsShown) * (width - left), (index) => y(paces[index]));
  Object.assign(context, { strokeStyle: color("--speed"), lineWidth: 2.5, lineJoin: "round" });
  context.stroke();
}
