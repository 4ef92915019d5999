// Draws the parts of a chart.

import { color, font, traceLine } from "./canvas.js";
import { formatNumber, isKnown } from "./format.js";

/** @typedef {import("./chart-scales.js").Box} Box */
/** @typedef {import("./chart-scales.js").ChartData} ChartData */
/** @typedef {import("./chart-scales.js").Scale} Scale */
/** @typedef {import("./chart-scales.js").Series} Series */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @param {Context} context
 * @param {ChartData} data
 * @param {Box} box
 * @param {Scale} x
 * @param {Scale} left
 * @param {Scale} [right]
 */
export function drawAxes(context, data, box, x, left, right) {
  context.fillStyle = color("--line");
  for (const tick of data.yBands ? [] : left.ticks) {
    context.fillRect(box.left, Math.round(left.at(tick)), box.right - box.left, 1);
  }
  Object.assign(context, { fillStyle: color("--muted"), textBaseline: "middle", textAlign: "right" });
  for (const tick of left.ticks) {
    context.fillText((data.formatY ?? formatNumber)(tick), box.left - 6, left.at(tick), box.left - 6);
  }
  context.textAlign = "left";
  right?.ticks.forEach((tick) => context.fillText(formatNumber(tick), box.right + 6, right.at(tick)));

  const ticks = x.ticks.filter((each) => x.at(each) >= box.left - 1 && x.at(each) <= box.right + 1);
  let freeFrom = 0;
  for (const tick of ticks) {
    const text = (data.formatTick ?? data.formatX ?? formatNumber)(tick);
    const { width } = context.measureText(text);
    const start = Math.min(x.at(tick) - width / 2, box.right + 8 - width);
    if (start < freeFrom) continue;
    context.fillText(text, start, box.bottom + 13);
    freeFrom = start + width + 10;
  }
}

/**
 * Shades a rectangle, and names it at its top left if the name fits.
 * @param {Context} context
 * @param {import("./chart-scales.js").Band} band
 * @param {Box} place
 */
export function drawBand(context, { color: paint = "--muted", label }, { left, right, top, bottom }) {
  Object.assign(context, { globalAlpha: 0.15, fillStyle: color(paint) });
  context.fillRect(left, top, right - left, bottom - top);
  Object.assign(context, { globalAlpha: 1, fillStyle: color("--muted"), textAlign: "left" });
  if (label && bottom - top >= 13 && context.measureText(label).width + 8 < right - left) {
    context.fillText(label, left + 5, top + Math.min(11, (bottom - top) / 2));
  }
}

/**
 * @param {Context} context
 * @param {string} label
 * @param {number} y In pixels.
 * @param {Box} box
 */
export function drawLevel(context, label, y, box) {
  Object.assign(context, { globalAlpha: 1, fillStyle: color("--muted"), textAlign: "right", font: font(12, 600) });
  for (let left = box.left; left < box.right; left += 8) context.fillRect(left, Math.round(y), 4, 1);
  Object.assign(context, { strokeStyle: color("--surface"), lineWidth: 3, fillStyle: color("--text") });
  context.setLineDash([]);
  context.strokeText(label, box.right - 4, y - 9);
  context.fillText(label, box.right - 4, y - 9);
}

/**
 * @param {Context} context
 * @param {Series} series
 * @param {(index: number) => number} x In pixels.
 * @param {(value: number) => number} scale
 * @param {number} floor
 * @returns {void}
 */
export function drawSeries(context, series, x, scale, floor) {
  const { kind } = series;
  const count = series.y.length;
  const y = (/** @type {number} */ index) => scale((series.y[index] ?? NaN) + (series.base?.[index] ?? 0));
  context.fillStyle = context.strokeStyle = color(series.color);
  context.globalAlpha = kind === "area" ? 0.16 : 1;
  if (kind === "columns") return drawColumns(context, series, x, scale, floor);

  context.beginPath();
  if (kind === "area") traceLine(context, count, x, y, floor);
  const barWidth = Math.min(Math.max(count > 1 ? (x(1) - x(0)) * 0.76 : 44, 1), 44);
  for (let index = 0; index < count; index += 1) {
    if (kind === "bars") {
      const foot = series.base ? scale(series.base[index]) : floor;
      context.rect(x(index) - barWidth / 2, y(index), barWidth, foot - y(index));
    } else if (kind === "dots") {
      context.moveTo(x(index), y(index));
      context.arc(x(index), y(index), 3.5, 0, 2 * Math.PI);
    }
  }
  context.fill();
  if (kind === "bars" || kind === "dots") return;

  Object.assign(context, { globalAlpha: 1, lineWidth: series.width ?? 1.75, lineJoin: "round" });
  context.setLineDash(series.dashed ? [5, 4] : []);
  context.beginPath();
  if (kind !== "steps") traceLine(context, count, x, y);
  for (let index = 0; kind === "steps" && index < count; index += 1) {
    context.lineTo(x(index), y(index));
    context.lineTo(x(Math.min(index + 1, count - 1)), y(index));
  }
  context.stroke();
}

/**
 * Values that share a column of two pixels are averaged.
 * @type {typeof drawSeries}
 */
function drawColumns(context, series, x, scale, floor) {
  const count = series.y.length;
  for (let index = 0; index < count; ) {
    const [first, left] = [index, Math.round(x(index))];
    let [sum, known] = [0, 0];
    do {
      const value = series.y[index];
      if (isKnown(value)) [sum, known] = [sum + value, known + 1];
      index += 1;
    } while (index < count && x(index) < left + 1.5);
    if (known === 0) continue;
    const [right, top] = [index < count ? Math.round(x(index)) : left + 2, scale(sum / known)];
    context.fillStyle = color(series.colorAt?.(sum / known, (first + index - 1) >> 1) ?? series.color);
    context.fillRect(left, top, right - left, floor - top);
  }
}
