// Blending, and noise that is the same for the same place on every screen.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(from: number, to: number, fraction: number) => number} */
export const mix = (from, to, fraction) => from + (to - from) * fraction;

/**
 * Rises smoothly from 0 at `from` to 1 at `to`.
 * @type {(from: number, to: number, value: number) => number}
 */
export function ramp(from, to, value) {
  const part = clamp((value - from) / (to - from), 0, 1);
  return part * part * (3 - 2 * part);
}

/**
 * The part of the way to its target that a value covers in a frame, whatever the frame rate.
 * @type {(seconds: number, perSecond: number) => number}
 */
export const easing = (seconds, perSecond) => 1 - Math.exp(-seconds * perSecond);

/**
 * The same angle, from -π to π.
 * @param {number} radians
 */
export const wrapped = (radians) => Math.atan2(Math.sin(radians), Math.cos(radians));

/**
 * A number from 0 up to 1 for a pair of whole numbers. Each `salt` gives another.
 * @type {(x: number, y: number, salt?: number) => number}
 */
export function luck(x, y, salt = 0) {
  let bits = Math.imul(x | 0, 374761393) ^ Math.imul(y | 0, 668265263) ^ Math.imul(salt + 1, 1103515245);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  bits = Math.imul(bits ^ (bits >>> 16), 1597334677);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} chance From 0 up to 1.
 */
export const pick = (items, chance) => items[Math.floor(chance * items.length)];

/**
 * Smooth noise from 0 to 1, with about one hill in each unit.
 * @type {(x: number, y: number, salt?: number) => number}
 */
export function noise(x, y, salt = 0) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ramp(0, 1, x - column);
  const south = mix(luck(column, row, salt), luck(column + 1, row, salt), across);
  const north = mix(luck(column, row + 1, salt), luck(column + 1, row + 1, salt), across);
  return mix(south, north, ramp(0, 1, y - row));
}

/**
 * Noise from 0 to 1 with sharp crests, as mountains have.
 * @type {(x: number, y: number) => number}
 */
export function ridges(x, y) {
  const crest = (/** @type {number} */ scale) => 1 - Math.abs(2 * noise(x * scale + y * 0.3, y * scale - x * 0.3, scale) - 1);
  return crest(1) * 0.62 + crest(2) * 0.26 + crest(5) * 0.12;
}

/**
 * A colour between two, each as 0xRRGGBB.
 * @type {(from: number, to: number, fraction: number) => number}
 */
export function blend(from, to, fraction) {
  const channel = (/** @type {number} */ shift) => Math.round(mix((from >> shift) & 255, (to >> shift) & 255, fraction)) << shift;
  return channel(16) | channel(8) | channel(0);
}
