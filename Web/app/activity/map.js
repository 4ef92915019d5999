// The road of an activity: its map, and its heights. The map has no background, since the app needs no network.

import { api } from "../lib/api.js";
import { color, createCanvas } from "../lib/canvas.js";
import { createChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { formatHeight, formatNumber, inUnit, isKnown, units } from "../lib/format.js";
import { sportOf } from "../lib/sports.js";
import { card, knownStats } from "../lib/ui.js";
import { boundsOf, distance, fitting, pathOf } from "../roads/geometry.js";
import { gradePaint } from "../roads/route-line.js";
import { oval, stroke } from "../roads/sprites.js";
import { distancesAlong, flatten, grades, lastIndexUpTo, roundLength } from "./track.js";

/** @typedef {import("../roads/geometry.js").Point} Point */

/**
 * @param {Api.ActivityDetails} activity
 * @param {AbortSignal} signal
 */
export async function createRoadCard(activity, signal) {
  if (!activity.has_positions) return undefined;
  const track = await api.get("/api/activities/{id}/track", { id: activity.id });
  if (track.t_s.length < 2) return undefined;
  const points = flatten(track.latitude, track.longitude);
  const { altitude_m: altitudes = [] } = track;
  const distances = distancesAlong(points, track.distance_m);
  const slopes = grades(distances, altitudes);
  const heights = altitudes.flatMap((height) => (isKnown(height) ? [height] : []));
  const paintAt = (/** @type {number} */ index) => gradePaint(slopes[index] || 0);
  /** @type {number | undefined} */
  let marked;

  const map = createCanvas((context, width, height) => drawMap(context, width, height, points, paintAt, marked), {
    label: "Map of the route",
    signal,
    class: "activity-map",
  });

  /** @param {number | undefined} index */
  function mark(index) {
    marked = index;
    map.redraw();
  }

  const { distance: along, height: up } = units();
  const x = distances.map((metres) => metres * along.factor);
  const y = altitudes.map((height) => (height ?? NaN) * up.factor);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  // A flat road must look flat, however much room there is.
  const span = Math.max(high - low, 80);
  const profile =
    heights.length > 1 &&
    createChart(
      {
        series: [{ label: "Height", color: "--altitude", kind: "columns", y, colorAt: (_, index) => paintAt(index), format: inUnit(up.unit) }],
        x,
        yRange: [(low - span * 0.12) * up.factor, (low + span * 1.05) * up.factor],
        formatX: inUnit(along.unit, 1),
        formatTick: (value) => `${+value.toFixed(2)} ${along.unit}`,
      },
      { label: "Height along the route, coloured by slope", signal, height: 170, onPoint: (at) => mark(isKnown(at) ? lastIndexUpTo(x, at) : undefined) },
    );

  const sport = sportOf(activity.sport);
  const stats = knownStats([
    ["Ascent", activity.ascent_m, formatHeight],
    ["Highest point", high, formatHeight],
    [sport.speed.label, (activity.distance_m ?? NaN) / activity.moving_s, sport.speed.format],
  ]);
  const side = h("div", { class: "stack" }, stats, profile && [profile.element, slopeKey()]);
  return {
    element: card(activity.setting === "virtual" ? "Virtual route" : "Route", h("div", { class: "activity-road" }, map.element, side)),
    /** @param {number | undefined} seconds Marks where the athlete was at this `t_s`. */
    markTime: (seconds) => mark(isKnown(seconds) ? lastIndexUpTo(track.t_s, seconds) : undefined),
  };
}

function slopeKey() {
  /** @type {[number, string][]} */
  const slopes = [[-5, "Down"], [0, "Flat"], [2, "2%"], [5, "5%"], [8, "8%"], [12, "12%"]];
  const swatches = slopes.map(([percent, text]) => h("span", { class: "swatch", style: { "--swatch": `var(${gradePaint(percent)})` } }, text));
  return h("div", { class: "legend" }, swatches);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {Point[]} points
 * @param {(index: number) => string} paintAt
 * @param {number | undefined} marked
 */
function drawMap(context, width, height, points, paintAt, marked) {
  const fit = fitting(boundsOf(points), width, height, 28);
  const line = points.map(fit);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  stroke(context, pathOf(line), "--surface", 8);
  line.slice(1).forEach((point, index) => stroke(context, pathOf([line[index], point]), paintAt(index), 3.5));
  /** @type {(point: Point, paint: string, radius: number) => void} */
  const dot = (point, paint, radius) => {
    oval(context, point, "--text", radius + 2);
    oval(context, point, paint, radius);
  };
  dot(line[line.length - 1], "--text", 4);
  dot(line[0], "--surface", 4);
  if (marked !== undefined) dot(line[marked], "--accent", 6);

  const { unit, factor } = units().distance;
  const pixelsPerUnit = distance(fit([0, 0]), fit([1 / factor, 0]));
  const length = roundLength(width / 4 / pixelsPerUnit);
  context.fillStyle = color("--muted");
  context.fillRect(12, height - 12, length * pixelsPerUnit, 2);
  context.fillText(formatNumber(length, Math.max(0, -Math.floor(Math.log10(length))), unit), 12, height - 18);
  context.fillText("↑ N", width - 36, 22);
}
