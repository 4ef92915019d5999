// Lines on a flat map, in metres east and north.

/** @typedef {number[]} Point Its x and y. */

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/**
 * In radians, clockwise from north.
 * @param {Point} from
 * @param {Point} to
 */
export const bearing = (from, to) => Math.atan2(to[0] - from[0], to[1] - from[1]);

/**
 * @param {Point} point
 * @param {number} direction A bearing.
 * @param {number} metres
 * @returns {Point}
 */
export const moved = ([x, y], direction, metres) => [x + Math.sin(direction) * metres, y + Math.cos(direction) * metres];

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} fraction
 * @returns {Point}
 */
export const between = (a, b, fraction) => [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];

/** @param {Point[]} line */
export const lengthOf = (line) => line.slice(1).reduce((sum, point, index) => sum + distance(line[index], point), 0);

/**
 * The point this far along a line, or its end.
 * @param {Point[]} line
 * @param {number} metres
 */
export function along(line, metres) {
  let rest = Math.max(0, metres);
  for (let index = 1; index < line.length; index += 1) {
    const step = distance(line[index - 1], line[index]);
    if (rest < step) return between(line[index - 1], line[index], rest / step);
    rest -= step;
  }
  return line[line.length - 1];
}

/** @param {Point[]} points */
export function boundsOf(points) {
  /** @type {(axis: number, pick: (a: number, b: number) => number) => number} */
  const extreme = (axis, pick) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  /** @type {[Point, Point]} */
  const [low, high] = [[extreme(0, Math.min), extreme(1, Math.min)], [extreme(0, Math.max), extreme(1, Math.max)]];
  return { centre: between(low, high, 0.5), width: high[0] - low[0], height: high[1] - low[1] };
}

/**
 * Gives the function that fits these bounds into a box of pixels, north up.
 * @param {ReturnType<boundsOf>} bounds
 * @param {number} width
 * @param {number} height
 * @returns {(point: Point) => Point}
 */
export function fitting(bounds, width, height, margin = 10) {
  const scale = Math.min((width - 2 * margin) / (bounds.width || 1), (height - 2 * margin) / (bounds.height || 1));
  return ([x, y]) => [width / 2 + (x - bounds.centre[0]) * scale, height / 2 - (y - bounds.centre[1]) * scale];
}

/**
 * Adds a line to a path.
 * @param {Point[]} line
 */
export function pathOf(line, path = new Path2D()) {
  line.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  return path;
}

/**
 * A number from 0 to 1 that looks random, and is always the same for the same input.
 * @param {number} seed
 */
export const scatter = (seed) => Math.abs((Math.sin(seed * 12.9898) * 43758.5453) % 1);

/**
 * Reads the service's text for a set of edges: the gaps between their numbers, in base 36.
 * @param {string} text
 */
export function edgesOf(text) {
  let edge = 0;
  return text ? text.split(".").map((gap) => (edge += parseInt(gap, 36))) : [];
}
