// Values at equal steps over a square of the map.

import { clamp, mix } from "./numbers.js";

/** @typedef {import("../roads/geometry.js").Point} Point */

/** @typedef {{ west: number, south: number, step: number, columns: number, values: Float32Array }} Grid Rows run from the south. */

/**
 * @param {Point} corner
 * @param {number} step
 * @param {number} columns
 * @param {number | ((x: number, y: number) => number)} value
 * @returns {Grid}
 */
export function createGrid([west, south], step, columns, value) {
  const values = new Float32Array(columns * columns);
  if (typeof value === "number") values.fill(value);
  else values.forEach((_, index) => (values[index] = value(west + (index % columns) * step, south + Math.floor(index / columns) * step)));
  return { west, south, step, columns, values };
}

/**
 * The value at a place, on the two triangles that the ground has in each cell. Beyond the grid it is the edge's.
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 */
export function valueAt({ west, south, step, columns, values }, x, y) {
  const across = clamp((x - west) / step, 0, columns - 1.0001);
  const up = clamp((y - south) / step, 0, values.length / columns - 1.0001);
  const u = across - Math.floor(across);
  const v = up - Math.floor(up);
  const index = Math.floor(up) * columns + Math.floor(across);
  const first = values[index];
  const last = values[index + columns + 1];
  if (u > v) return mix(first, values[index + 1], u) + (last - values[index + 1]) * v;
  return mix(first, values[index + columns], v) + (last - values[index + columns]) * u;
}

/**
 * How the value changes in a metre east, and in a metre north.
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 */
export function slopeAt(grid, x, y) {
  const { step } = grid;
  const change = (/** @type {number} */ dx, /** @type {number} */ dy) => (valueAt(grid, x + dx, y + dy) - valueAt(grid, x - dx, y - dy)) / (2 * step);
  return [change(step, 0), change(0, step)];
}

/**
 * Visits each point of the grid that is within `reach` of a straight piece.
 * @param {Grid} grid
 * @param {Point} a
 * @param {Point} b
 * @param {number} reach
 * @param {(index: number, metres: number, fraction: number) => void} visit Gets the distance, and how far along the nearest place is.
 */
export function visitNear({ west, south, step, columns }, a, b, reach, visit) {
  const [ax, ay, dx, dy] = [a[0], a[1], b[0] - a[0], b[1] - a[1]];
  const square = dx * dx + dy * dy || 1;
  const left = Math.max(0, Math.ceil((Math.min(ax, b[0]) - reach - west) / step));
  const right = Math.min(columns - 1, (Math.max(ax, b[0]) + reach - west) / step);
  const top = Math.min(columns - 1, (Math.max(ay, b[1]) + reach - south) / step);
  for (let row = Math.max(0, Math.ceil((Math.min(ay, b[1]) - reach - south) / step)); row <= top; row += 1) {
    for (let column = left; column <= right; column += 1) {
      const x = west + column * step - ax;
      const y = south + row * step - ay;
      const fraction = clamp((x * dx + y * dy) / square, 0, 1);
      const metres = Math.sqrt((x - dx * fraction) ** 2 + (y - dy * fraction) ** 2);
      if (metres < reach) visit(row * columns + column, metres, fraction);
    }
  }
}

/**
 * Lowers each value to its distance from a band along a line, which is negative inside the band.
 * @param {Grid} grid
 * @param {Point[]} line
 * @param {number} halfWidth
 * @param {number} reach How far beyond the band's edge.
 */
export function markBand(grid, line, halfWidth, reach) {
  const { values } = grid;
  /** @type {(index: number, metres: number) => void} */
  const lower = (index, metres) => {
    if (metres - halfWidth < values[index]) values[index] = metres - halfWidth;
  };
  for (let index = 1; index < line.length; index += 1) visitNear(grid, line[index - 1], line[index], halfWidth + reach, lower);
}

/** Each row of cells is measured along this many lines. */
const linesInRow = 4;

/**
 * Adds to each value the part of its cell that the rings cover. A clockwise ring inside an anticlockwise one is a hole.
 * @param {Grid} grid
 * @param {Point[][]} rings
 */
export function cover({ west, south, step, columns, values }, rings) {
  /** @type {Map<number, { x: number, turn: number }[]>} */
  const crossings = new Map();
  const lineOf = (/** @type {Point} */ point) => ((point[1] - south) / step + 0.5) * linesInRow - 0.5;
  for (const ring of rings) {
    ring.forEach((a, index) => {
      const b = ring[(index + 1) % ring.length];
      const from = lineOf(a);
      const to = lineOf(b);
      const end = Math.min(columns * linesInRow, Math.max(from, to));
      for (let line = Math.max(0, Math.ceil(Math.min(from, to))); line < end; line += 1) {
        const x = clamp((mix(a[0], b[0], (line - from) / (to - from)) - west) / step + 0.5, 0, columns);
        const found = crossings.get(line) ?? [];
        if (found.length === 0) crossings.set(line, found);
        found.push({ x, turn: from > to ? 1 : -1 });
      }
    });
  }
  crossings.forEach((found, line) => {
    const start = Math.floor(line / linesInRow) * columns;
    let winding = 0;
    found.sort((a, b) => a.x - b.x);
    for (let index = 1; index < found.length; index += 1) {
      winding += found[index - 1].turn;
      const from = found[index - 1].x;
      const to = found[index].x;
      for (let column = Math.floor(from); winding > 0 && column < to; column += 1) {
        values[start + column] += (Math.min(to, column + 1) - Math.max(from, column)) / linesInRow;
      }
    }
  });
}
