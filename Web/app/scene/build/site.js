// One square's ground: its heights, and what covers each metre of it.

import { cover, createGrid, markBand, valueAt, visitNear } from "../grid.js";
import { side } from "../land/land.js";
import { areaOf, divided } from "../lines.js";
import { clamp, luck, mix, ramp } from "../numbers.js";

/** @typedef {import("../land/land.js").Plot} Plot */
/** @typedef {import("../mesh.js").Place} Place */
/** @typedef {import("../../roads/geometry.js").Point} Point */

/** The site reaches this far beyond its square, so that neighbours agree at their edge, and shadows cross it. */
export const margin = 32;
/** The ground has a corner this often, in metres. */
export const groundStep = 4;
/** The ground bends toward a road from this far away. */
const roadReach = 44;

export class Site {
  /**
   * @param {number} column
   * @param {number} row
   * @param {Plot} plot
   */
  constructor(column, row, plot) {
    this.corner = [column * side, row * side];
    const grid = (/** @type {number} */ step, /** @type {number} */ value) =>
      createGrid(this.corner.map((metres) => metres - margin), step, (side + 2 * margin) / step + 1, value);
    /** Metres from the edge of the nearest road, of paving and of a building. They are negative inside. */
    this.kerb = grid(1, 7);
    this.paving = grid(1, 8);
    this.walls = grid(2, 40);
    /** The part of each cell that is covered. */
    this.water = grid(1, 0);
    this.park = grid(1, 0);
    this.wood = grid(groundStep, 0);
    this.sand = grid(groundStep, 0);
    this.built = grid(2, 0);
    this.shade = grid(1, 0);
    /** @type {Point[][]} The outlines of the buildings' shade, which is covered in one go. */
    this.shadows = [];
    this.lamplight = grid(groundStep, 0);
    this.heights = grid(groundStep, 0);
    /** Metres from the middle of the nearest road. */
    this.roadside = grid(groundStep, roadReach);

    for (const { line, width } of plot.roads) markBand(this.kerb, line, width / 2, 7);
    for (const { line, width } of plot.paths) markBand(this.paving, line, width / 2, 2);
    for (const layer of /** @type {const} */ (["water", "park", "wood", "sand"])) cover(this[layer], plot.areas[layer]);
    for (const line of plot.streams) {
      for (let index = 1; index < line.length; index += 1) {
        visitNear(this.water, line[index - 1], line[index], 2.5, (cell, metres) => (this.water.values[cell] = Math.max(this.water.values[cell], 2.5 - metres)));
      }
    }
    const sea = grid(groundStep, 0);
    cover(sea, plot.areas.water.filter((ring) => areaOf(ring) < 0 || ring.some(([x, y]) => plot.height(x, y) < 3)));
    this.shapeGround(plot, sea.values);
  }

  /**
   * Each road holds the ground at its own height. Roads that meet share one surface, so they have no seam.
   * @param {Plot} plot
   * @param {Float32Array} sea
   */
  shapeGround(plot, sea) {
    const { west, south, columns, values } = this.heights;
    const [sums, weights, away] = [new Float64Array(values.length), new Float64Array(values.length), this.roadside.values];
    for (const road of plot.roads) {
      const line = divided(road.line, 5);
      for (let index = 1; index < line.length; index += 1) {
        const [a, b] = [line[index - 1], line[index]];
        visitNear(this.heights, a, b, roadReach, (cell, metres, fraction) => {
          const nearness = (1 - metres / roadReach) / (metres * metres + 20);
          const weight = nearness * nearness * nearness;
          sums[cell] += mix(a[2], b[2], fraction) * weight;
          weights[cell] += weight;
          if (metres < away[cell]) away[cell] = metres;
        });
      }
    }
    values.forEach((_, cell) => {
      const [x, y] = [west + (cell % columns) * groundStep, south + Math.floor(cell / columns) * groundStep];
      const open = plot.height(x, y);
      const rough = (luck(x, y) - 0.5) * clamp(Math.abs(plot.height(x + 2, y + 2) - open) * 0.6, 0, 1.2) * ramp(9, 20, away[cell]);
      const land = rough + (weights[cell] > 0 ? mix(sums[cell] / weights[cell], open, ramp(7, roadReach, away[cell])) : open);
      values[cell] = mix(land, -1, Math.min(1, sea[cell]) * ramp(7, 12, away[cell]));
    });
  }

  /**
   * Whether a point is in the square, or within `beyond` of it.
   * @param {Point} point
   */
  holds([x, y], beyond = 0) {
    const [west, south] = this.corner;
    return x >= west - beyond && x < west + side + beyond && y >= south - beyond && y < south + side + beyond;
  }

  /**
   * @param {"kerb" | "paving" | "walls" | "water" | "park" | "wood" | "sand" | "built" | "lamplight"} name
   * @param {Point} point
   */
  read(name, point) {
    return valueAt(this[name], point[0], point[1]);
  }

  /**
   * @param {Point} point
   * @returns {Place}
   */
  onGround([x, y], lift = 0) {
    return [x, y, valueAt(this.heights, x, y) + lift];
  }

  /**
   * Whether something of this radius can stand at a point, clear of roads, buildings and water.
   * @param {Point} point
   * @param {number} radius
   */
  isFree(point, radius) {
    return this.read("kerb", point) > radius && this.read("walls", point) > radius && this.read("built", point) < 0.3 && this.read("water", point) < 0.1;
  }
}
