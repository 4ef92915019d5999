// Draws a city from its tiles: the ground, what stands on it, and the street names.

import { distance, pathOf } from "./geometry.js";
import { fillPath, label, placed, screenAngle, stroke, tree } from "./sprites.js";

/** @typedef {import("./tiles.js").Tile} Tile */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./geometry.js").Point} Point */

/** Wider than in life, so that they can be read at a glance. */
const streetWidths = Object.entries({ cycleway: 5, lane: 6.5, street: 9.5, avenue: 13 });
const roofCount = 6;

/**
 * @param {CanvasRenderingContext2D} context In metres on the ground.
 * @param {Tile[]} tiles
 * @param {Set<number | undefined>} [ridden] Edges to mark.
 */
export function drawGround(context, tiles, ridden) {
  /** @param {string} layer */
  const paths = (layer) => tiles.flatMap((tile) => tile.layers.get(layer) ?? []);
  /** @type {(layer: string, paint: string, width: number, dashes?: number[]) => void} */
  const lines = (layer, paint, width, dashes) => paths(layer).forEach((path) => stroke(context, path, paint, width, dashes));

  for (const layer of ["wood", "park", "sand", "water"]) {
    for (const path of paths(layer)) fillPath(context, path, `--map-${layer}`);
  }
  lines("stream", "--map-water", 4);
  lines("footway", "--map-closed", 1.4);
  lines("closed_road", "--map-closed", 6);
  lines("railway", "--map-street", 1.2);
  context.globalAlpha = 0.4;
  lines("tunnel", "--map-street", 9);
  context.globalAlpha = 1;
  for (const [layer, width] of streetWidths) lines(layer, "--map-kerb", width + 3);
  for (const [layer, width] of streetWidths) lines(layer, layer === "cycleway" ? "--map-cycleway" : "--map-street", width);
  lines("avenue", "--map-marking", 0.6, [5, 7]);
  lines("street", "--map-marking", 0.3, [3, 9]);
  if (ridden) for (const tile of tiles) stroke(context, tile.pathOfRidden(ridden), "--map-ridden", 3.5);
}

/**
 * Buildings and trees, the farthest first.
 * @param {CanvasRenderingContext2D} context
 * @param {Tile[]} tiles
 * @param {Camera} camera
 */
export function drawUprights(context, tiles, camera) {
  for (const tile of tiles) if (tile.isBare) tile.plantTrees();
  const seen = tiles
    .flatMap((tile) => tile.uprights.filter(({ centre, radius }) => camera.sees(centre, radius + 14)))
    .map((upright) => ({ upright, foot: camera.project(upright.centre) }))
    .sort((a, b) => a.foot[1] - b.foot[1]);
  for (const { upright, foot } of seen) {
    const { ring, height, luck } = upright;
    // Tall buildings are drawn much lower than they are, or they would hide the streets.
    const rise = Math.sqrt(Math.min(height, 60)) * 2.1 * camera.scale;
    if (ring) drawBuilding(context, ring.map((point) => camera.project(point)), rise, luck);
    else tree(context, foot, (3 + luck * 2) * camera.scale);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} ring Anticlockwise, so the walls that face the camera run from left to right.
 * @param {number} rise
 * @param {number} luck
 */
function drawBuilding(context, ring, rise, luck) {
  const [lit, shaded, windows] = [new Path2D(), new Path2D(), new Path2D()];
  const floors = Math.floor(rise / 6);
  ring.forEach(([x, y], index) => {
    const [endX, endY] = ring[(index + 1) % ring.length];
    if (endX <= x) return;
    pathOf([[x, y], [endX, endY], [endX, endY - rise], [x, y - rise]], endY > y ? lit : shaded);
    if (endX - x < 12) return;
    const [insetX, insetY] = [(endX - x) * 0.12, (endY - y) * 0.12];
    for (let floor = 0; floor < floors; floor += 1) {
      const up = (rise * (floor + 0.55)) / (floors + 0.1);
      pathOf([[x + insetX, y + insetY - up], [endX - insetX, endY - insetY - up]], windows);
    }
  });
  fillPath(context, lit, "--map-wall");
  fillPath(context, shaded, "--map-wall-shaded");
  context.lineCap = "butt";
  stroke(context, windows, luck * 100 % 1 < 0.5 ? "--map-window" : "--map-window-dark", 2.4, [3, 3]);
  context.lineCap = "round";
  const roof = pathOf(ring.map(([x, y]) => [x, y - rise]));
  roof.closePath();
  fillPath(context, roof, `--map-roof-${Math.floor(luck * roofCount)}`);
  stroke(context, roof, "--map-eaves", 1);
}

/**
 * Street names, as many as fit without touching, and arrows on one-way streets.
 * @param {CanvasRenderingContext2D} context
 * @param {Tile[]} tiles
 * @param {Camera} camera
 */
export function drawSigns(context, tiles, camera) {
  /** @type {{ name?: string, point: Point, radius: number }[]} */
  const taken = [{ point: camera.project(camera.target), radius: 30 }];
  for (const { name, isOneWay, from, at, to } of tiles.flatMap((tile) => tile.signs)) {
    if (!camera.sees(at, 20)) continue;
    const point = camera.project(at);
    const angle = screenAngle(camera.project(from), camera.project(to));
    const radius = (name?.length ?? 0) * 3.4 + 6;
    const isFree = taken.every((other) => distance(other.point, point) > (other.name === name ? 300 : other.radius + radius));
    if (name && isFree) {
      taken.push({ name, point, radius });
      placed(context, point, angle + (angle > 0 ? -0.5 : 0.5) * Math.PI, () => label(context, name, [0, 0]));
    } else if (isOneWay) {
      placed(context, point, angle, () => stroke(context, pathOf([[-4, 2], [0, -3], [4, 2]]), "--map-marking", 2));
    }
  }
}
