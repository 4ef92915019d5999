// Lines and rings whose points may have heights.

import { bearing, distance } from "../roads/geometry.js";
import { clamp, mix } from "./numbers.js";

/** @typedef {import("./mesh.js").Place} Place */

/** @type {(a: Place, b: Place, fraction: number) => Place} */
const partWay = (a, b, fraction) => a.map((value, axis) => mix(value, b[axis], fraction));

/**
 * The same line, with no piece longer than `metres`.
 * @param {Place[]} line
 * @param {number} metres
 */
export function divided(line, metres) {
  const places = [line[0]];
  for (let index = 1; index < line.length; index += 1) {
    const count = Math.ceil(distance(line[index - 1], line[index]) / metres);
    for (let step = 1; step <= count; step += 1) places.push(partWay(line[index - 1], line[index], step / count));
  }
  return places;
}

/**
 * Places at equal steps along a line, with its heading at each.
 * @param {Place[]} line
 * @param {number} spacing
 */
export function stations(line, spacing, first = spacing / 2) {
  const found = [];
  let next = first;
  for (let index = 1; index < line.length; index += 1) {
    const [a, b] = [line[index - 1], line[index]];
    const length = distance(a, b);
    for (; next < length; next += spacing) found.push({ place: partWay(a, b, next / length), heading: bearing(a, b) });
    next -= length;
  }
  return found;
}

/**
 * The place on any of the lines that is nearest to a point, seen from above.
 * @param {Place[][]} lines
 * @param {Place} point
 */
export function nearest(lines, [x, y]) {
  let best = { metres: Infinity, place: [x, y, 0] };
  for (const line of lines) {
    for (let index = 1; index < line.length; index += 1) {
      const a = line[index - 1];
      const dx = line[index][0] - a[0];
      const dy = line[index][1] - a[1];
      const fraction = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const metres = Math.sqrt((a[0] + dx * fraction - x) ** 2 + (a[1] + dy * fraction - y) ** 2);
      if (metres < best.metres) best = { metres, place: partWay(a, line[index], fraction) };
    }
  }
  return best;
}

/** @type {(a: Place, b: Place, c: Place) => number} */
const leftness = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/**
 * Positive for an anticlockwise ring.
 * @param {Place[]} ring
 */
export const areaOf = (ring) => ring.reduce((sum, corner, index) => sum + leftness(ring[0], corner, ring[(index + 1) % ring.length]), 0) / 2;

/**
 * Cuts an anticlockwise ring into triangles. A ring that crosses itself gives only some.
 * @param {Place[]} ring
 */
export function triangles(ring) {
  const rest = [...ring];
  const found = [];
  for (let index = 0, misses = 0; rest.length >= 3 && misses < rest.length; index = (index + 1) % rest.length) {
    const [a, b, c] = [0, 1, 2].map((step) => rest[(index + step) % rest.length]);
    const isInside = (/** @type {Place} */ p) => p !== a && p !== b && p !== c && leftness(a, b, p) >= 0 && leftness(b, c, p) >= 0 && leftness(c, a, p) >= 0;
    misses += 1;
    if (leftness(a, b, c) < 0 || rest.some(isInside)) continue;
    found.push([a, b, c]);
    rest.splice((index + 1) % rest.length, 1);
    misses = 0;
  }
  return found;
}
