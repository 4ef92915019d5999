// What the view is built from. A city and a route are each described in these terms.

import { blend, noise, ramp } from "../numbers.js";

/** @typedef {import("../mesh.js").Place} Place */
/** @typedef {import("../../roads/geometry.js").Point} Point */

/**
 * @typedef {{ line: Place[], width: number, isOneWay?: boolean }} Road
 * @typedef {{ ring: Point[], height?: number }} Building
 * @typedef {{ name: string, point: Point }} Shop
 *
 * @typedef {object} Plot All that lies in one square, or near enough to bear on it.
 * @property {Road[]} roads
 * @property {Road[]} tunnels
 * @property {{ line: Point[], width: number }[]} paths Paved, and not ridden.
 * @property {Point[][]} streams
 * @property {Record<"water" | "park" | "wood" | "sand", Point[][]>} areas
 * @property {Building[]} buildings
 * @property {Point[]} trees
 * @property {Shop[]} shops
 * @property {(x: number, y: number) => number} height Of the ground, before roads are cut into it.
 * @property {boolean} [hasRepeats] Whether a route passes along one road here twice.
 *
 * @typedef {object} Land
 * @property {boolean} isTown
 * @property {boolean} [hasPalms]
 * @property {number} [liftMetres] How much higher its trees and snow reach than those of the Alps. Far north it is negative.
 * @property {(column: number, row: number, metres: number) => Promise<Plot>} plot `metres` is how far a route's rider has come.
 * @property {(x: number, y: number) => number} height Of the ground in the distance.
 * @property {(x: number, y: number) => boolean} isSea
 */

/** The view is built in squares of this side, which are a city's tiles. */
export const side = 256;

/** Above this height, nothing but grass grows. */
export const treeLine = 2150;

/** Palms grow nearer than this to the equator, in degrees. */
const palmLatitude = 44.5;

/**
 * What grows at a latitude. An unknown one is that of the Alps.
 * @returns {Pick<Land, "hasPalms" | "liftMetres">}
 */
export function climateAt(latitude = 46) {
  const degrees = Math.abs(latitude);
  return { hasPalms: degrees < palmLatitude, liftMetres: ramp(46, 22, degrees) * 2200 - ramp(48, 72, degrees) * 1700 };
}

/**
 * A place, at the height that has its climate in the Alps.
 * @param {Place} place
 * @param {Land} land
 */
export const inAlps = ([x, y, z], { liftMetres = 0 }) => [x, y, z - liftMetres];

/** @returns {Omit<Plot, "height">} */
export const emptyPlot = () => ({
  roads: [], tunnels: [], paths: [], streams: [], buildings: [], trees: [], shops: [],
  areas: { water: [], park: [], wood: [], sand: [] },
});

/**
 * How thickly trees stand where the map says nothing, from 0 to 1.
 * @param {Place} place
 */
export const woodedness = ([x, y, z]) => ramp(0.5, 0.66, noise(x / 210, y / 210, 7) + ramp(500, 1200, z) * 0.16) * ramp(treeLine, treeLine - 250, z);

/**
 * The colour of open ground: grass, then dry turf with scree, rock where it is steep or high, and snow.
 * @param {Place} place
 * @param {number} steepness The rise in a metre.
 */
export function groundColour([x, y, z], steepness) {
  const patch = noise(x / 70, y / 70, 3);
  const grass = blend(blend(0x7cc254, 0xa9d162, patch), blend(0x74a055, 0xb9b56c, patch), ramp(1600, 2300, z));
  const bare = noise(x / 45, y / 45, 9) * 0.45 + noise(x / 260, y / 260, 4) * 0.55;
  const green = blend(grass, 0x559f50, woodedness([x, y, z]) * 0.8);
  const scree = blend(green, 0xb3aca2, ramp(0.95, 1.05, bare + ramp(1900, 2700, z) * 0.65));
  const rock = blend(scree, blend(0x757a8a, 0x9c9798, patch), ramp(0.85, 1.1, steepness + ramp(2250, 2800, z) * 0.75));
  return blend(rock, 0xfafcff, ramp(2620, 2660, z + (patch - 0.5) * 420 - steepness * 160));
}
