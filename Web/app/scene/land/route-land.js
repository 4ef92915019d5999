// Makes up the country around a route, from the route's own line and heights.

import { distance } from "../../roads/geometry.js";
import { createGrid, valueAt } from "../grid.js";
import { clamp, luck, noise, ramp, ridges } from "../numbers.js";
import { climateAt, emptyPlot, side } from "./land.js";

/** @typedef {import("../mesh.js").Place} Place */

const roadWidth = 7.5;
/** The road is built from pieces about this long. */
const pieceMetres = 4;
const mostSamples = 3000;

/**
 * The place this far along a route, on a curve that smooths the wander of its points.
 * @param {Api.RouteDrawing} drawing
 * @param {number} metres
 * @returns {Place}
 */
export function routePlace({ step_m: step, line_m: points, altitudes_m: heights }, metres) {
  const last = points.length - 1;
  const position = clamp(metres / step, 0, last);
  const index = Math.floor(position);
  const t = position - index;
  const weights = [(1 - t) ** 3, (3 * t - 6) * t * t + 4, ((3 - 3 * t) * t + 3) * t + 1, t ** 3];
  const place = [0, 0, 0];
  weights.forEach((weight, offset) => {
    const at = clamp(index + offset - 1, 0, last);
    [points[at][0], points[at][1], heights?.[at] ?? 0].forEach((value, axis) => (place[axis] += (value * weight) / 6));
  });
  return place;
}

/**
 * Ground that meets the route, with hills beside it that are as high as its climbs suggest.
 * @param {Api.RouteDrawing} drawing
 */
function inventedHeights(drawing) {
  const length = drawing.step_m * (drawing.line_m.length - 1);
  const count = clamp(Math.round(length / 40), 1, mostSamples);
  const samples = Array.from({ length: count + 1 }, (_, index) => routePlace(drawing, (length * index) / count));
  const heights = samples.map((place) => place[2]);
  const relief = clamp((Math.max(...heights) - Math.min(...heights)) * 0.7, 70, 1250);
  const walls = ramp(500, 1000, relief);
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    let [sum, weights, least] = [0, 0, Infinity];
    for (const place of samples) {
      const square = (place[0] - x) ** 2 + (place[1] - y) ** 2;
      const weight = 1 / (square + 2500) ** 2;
      sum += place[2] * weight;
      weights += weight;
      if (square < least) least = square;
    }
    const away = Math.max(0, Math.sqrt(least) - 25);
    // The high hills stand back from the road, or they would be all that a rider sees.
    const hills = (ridges(x / 1900, y / 1900) - 0.56) * (0.55 * ramp(0, 450, away) + 1.9 * ramp(300, 2800, away)) + 0.2 * ramp(500, 3000, away);
    const peaks = walls * ramp(250, 1500, away) * ridges(x / 1100 + 7, y / 1100) ** 3 * 0.7;
    const bumps = (noise(x / 90, y / 90, 5) - 0.5) * 16 + (luck(x, y) - 0.5) * relief * 0.007;
    return sum / weights + relief * (hills + peaks) + bumps * Math.min(1, away / 40);
  };
}

/**
 * The stretches of a route that come near a square. Where it takes the same road twice, the two passes never quite agree,
 * so only the one nearer to the rider is kept.
 * @param {Api.RouteDrawing} drawing
 * @param {number[]} centre
 * @param {number} metres How far the rider has come.
 */
export function stretchesNear(drawing, centre, metres) {
  const { step_m: step, line_m: points } = drawing;
  const near = [...points.keys()].filter((index) => distance(points[index], centre) < side + step);
  /** @type {number[]} */
  const kept = [];
  for (const index of near.sort((a, b) => Math.abs(a * step - metres) - Math.abs(b * step - metres))) {
    const isSameRoad = (/** @type {number} */ other) => Math.abs(other - index) * step > 90 && distance(points[other], points[index]) < 6 + step / 2;
    if (Math.abs(index * step - metres) < 200 || !kept.some(isSameRoad)) kept.push(index);
  }
  /** @type {Place[][]} */
  const lines = [];
  const count = Math.ceil(step / pieceMetres);
  kept.sort((a, b) => a - b).forEach((index, order) => {
    if (kept[order - 1] !== index - 1) lines.push([]);
    for (let piece = 0; piece < count; piece += 1) lines[lines.length - 1].push(routePlace(drawing, (index + piece / count) * step));
  });
  return { lines, hasRepeats: kept.length < near.length };
}

/**
 * @param {Api.RouteDrawing} drawing
 * @returns {import("./land.js").Land}
 */
export function routeLand(drawing) {
  const height = inventedHeights(drawing);
  return {
    isTown: false,
    ...climateAt(drawing.latitude_deg),
    height,
    isSea: () => false,
    async plot(column, row, metres) {
      const { lines, hasRepeats } = stretchesNear(drawing, [(column + 0.5) * side, (row + 0.5) * side], metres);
      const coarse = createGrid([column * side - 32, row * side - 32], 16, side / 16 + 5, height);
      const roads = lines.map((line) => ({ line, width: roadWidth }));
      return { ...emptyPlot(), roads, hasRepeats, height: (x, y) => valueAt(coarse, x, y) };
    },
  };
}
