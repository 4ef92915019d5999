// Loads the squares of a city's map that are near the rider, and forgets the others.

import { api } from "../lib/api.js";
import { along, bearing, boundsOf, distance, lengthOf, moved, pathOf, scatter } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Api.TileFeature} Feature */
/** @typedef {{ centre: Point, radius: number, ring?: Point[], height: number, luck: number }} Upright A building, or with no ring a tree. */
/** @typedef {{ name?: string, isOneWay?: boolean, from: Point, at: Point, to: Point }} Sign The middle of a street. */

/** How far a feature may reach out of its tile. */
const overhang = 50;

export class Tile {
  /** @param {Feature[]} features */
  constructor(features) {
    /** @type {Map<string, Path2D>} */
    this.layers = new Map();
    /** @type {Upright[]} */
    this.uprights = [];
    /** @type {Sign[]} */
    this.signs = [];
    this.streets = features.filter((feature) => feature.edge !== undefined);
    this.ridden = { count: 0, path: new Path2D() };
    for (const feature of features) {
      if (feature.layer === "building" || feature.layer === "tree") this.addUpright(feature);
      else this.layers.set(feature.layer, pathOf(feature.line_m, this.layers.get(feature.layer)));
    }
    this.isBare = !this.uprights.length && !this.layers.has("water");
    for (const { line_m: line, name, one_way: isOneWay } of this.streets) {
      const half = lengthOf(line) / 2;
      if (half > 18) this.signs.push({ name, isOneWay, from: along(line, half - 18), at: along(line, half), to: along(line, half + 18) });
    }
  }

  /** Where a map has only streets, trees beside them give a sense of speed. */
  plantTrees() {
    this.isBare = false;
    const spots = this.streets.flatMap(({ line_m: line, layer }) => {
      const count = layer === "tunnel" ? 0 : Math.floor(lengthOf(line) / 10);
      return Array.from({ length: count }, (_, step) => [along(line, step * 10), along(line, step * 10 + 5)]);
    });
    for (const [from, to] of spots.slice(0, 500)) {
      const luck = scatter(from[0] * 3 + from[1]);
      const point = moved(to, bearing(from, to) + Math.PI / 2, (luck - 0.5) * 70);
      const isClear = spots.every(([, other]) => distance(other, point) > 12);
      if (isClear) this.addUpright({ layer: "tree", line_m: [point] });
    }
  }

  /** @param {Feature} feature */
  addUpright({ layer, line_m: line, height_m: height }) {
    const { centre, width, height: depth } = boundsOf(line);
    const luck = scatter(centre[0] + centre[1] * 7);
    const ring = layer === "building" ? line : undefined;
    this.uprights.push({ centre, radius: Math.hypot(width, depth) / 2, ring, height: height ?? 6 + luck * 8, luck });
  }

  /**
   * The streets here that are in a set, which only ever grows.
   * @param {Set<number | undefined>} edges
   */
  pathOfRidden(edges) {
    if (this.ridden.count !== edges.size) {
      this.ridden = { count: edges.size, path: new Path2D() };
      for (const street of this.streets) if (edges.has(street.edge)) pathOf(street.line_m, this.ridden.path);
    }
    return this.ridden.path;
  }
}

export class Tiles {
  /** @param {Api.CityDetails} city */
  constructor(city) {
    this.city = city;
    /** @type {Map<string, { centre: Point, tile?: Tile }>} */
    this.slots = new Map();
  }

  /**
   * The tiles in the picture that have arrived. Those that a turn could bring into it are fetched.
   * @param {import("./camera.js").Camera} camera
   */
  inView(camera) {
    const side = this.city.tile_m;
    const [[x, y], reach] = [camera.target, camera.reach + overhang];
    const tiles = [];
    for (let row = Math.floor((y - reach) / side); row * side < y + reach; row += 1) {
      for (let column = Math.floor((x - reach) / side); column * side < x + reach; column += 1) {
        const { centre, tile } = this.slot(column, row);
        if (tile && camera.sees(centre, side * Math.SQRT1_2 + overhang)) tiles.push(tile);
      }
    }
    for (const [key, { centre }] of this.slots) {
      if (Math.max(Math.abs(centre[0] - x), Math.abs(centre[1] - y)) > reach + 2 * side) this.slots.delete(key);
    }
    return tiles;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  slot(column, row) {
    const key = `${column}/${row}`;
    const side = this.city.tile_m;
    const slot = this.slots.get(key) ?? { centre: [(column + 0.5) * side, (row + 0.5) * side], tile: undefined };
    if (!this.slots.has(key)) {
      this.slots.set(key, slot);
      api.get("/api/cities/{id}/tiles/{x}/{y}", { id: this.city.id, x: column, y: row }).then(
        ({ features }) => (slot.tile = new Tile(features)),
        // The ride screen tells of a lost connection. Forgetting the slot asks for it again.
        () => setTimeout(() => this.slots.delete(key), 3000),
      );
    }
    return slot;
  }
}
