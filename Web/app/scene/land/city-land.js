// Describes a city from its tiles.

import { valueAt } from "../grid.js";
import { ramp, ridges } from "../numbers.js";
import { climateAt, emptyPlot, side } from "./land.js";

/** @typedef {import("../grid.js").Grid} Grid */

/** @type {Record<string, number | undefined>} */
const roadWidths = { avenue: 9, street: 7, lane: 5, cycleway: 3.8, tunnel: 7 };
/** @type {Record<string, number | undefined>} */
const pathWidths = { closed_road: 6, railway: 4, footway: 2 };
const mostKeptTiles = 100;

/**
 * @param {Api.HeightGrid} ground
 * @returns {Grid}
 */
const gridOf = ({ origin_m: [west, south], step_m: step, columns, heights_m: heights }) => ({ west, south, step, columns, values: Float32Array.from(heights) });

/**
 * @param {import("./land.js").Plot} plot
 * @param {Api.TileFeature} feature
 */
function addFeature(plot, { layer, line_m: line, heights_m: heights, height_m: height, name, one_way: isOneWay }) {
  const [width, pathWidth] = [roadWidths[layer], pathWidths[layer]];
  if (width) plot[layer === "tunnel" ? "tunnels" : "roads"].push({ line: line.map(([x, y], index) => [x, y, heights?.[index] ?? 0]), width, isOneWay });
  else if (pathWidth) plot.paths.push({ line, width: pathWidth });
  else if (layer === "building") plot.buildings.push({ ring: line, height });
  else if (layer === "tree") plot.trees.push(...line);
  else if (layer === "stream") plot.streams.push(line);
  else if (layer === "shop" && name) plot.shops.push({ name, point: line[0] });
  else if (layer === "water" || layer === "park" || layer === "wood" || layer === "sand") plot.areas[layer].push(line);
}

/**
 * @param {Pick<Api.CityDetails, "latitude_deg">} city
 * @param {Api.HeightGrid | undefined} ground The whole city's, if it has hills.
 * @param {(column: number, row: number) => Promise<Api.Tile>} fetchTile
 * @returns {import("./land.js").Land}
 */
export function cityLand(city, ground, fetchTile) {
  const far = ground && gridOf(ground);
  /** @type {Map<string, Api.Tile>} */
  const kept = new Map();

  /** @type {typeof fetchTile} */
  async function tile(column, row) {
    const key = `${column}/${row}`;
    const found = kept.get(key) ?? (await fetchTile(column, row));
    kept.delete(key);
    kept.set(key, found);
    if (kept.size > mostKeptTiles) kept.delete([...kept.keys()][0]);
    return found;
  }

  /**
   * Beyond what was surveyed, the edge's height carries on, with hills on it.
   * @type {(x: number, y: number) => number}
   */
  function height(x, y) {
    if (!far) return 0;
    const [east, north] = [far.west + far.step * far.columns, far.south + (far.step * far.values.length) / far.columns];
    const [known, beyond] = [valueAt(far, x, y), Math.max(far.west - x, x - east, far.south - y, y - north)];
    return known + ramp(0, 2500, beyond) * ramp(0, 25, known) * ridges(x / 2600, y / 2600) * 520;
  }

  return {
    isTown: true,
    ...climateAt(city.latitude_deg),
    height,
    isSea: (x, y) => Boolean(far) && Math.abs(height(x, y)) < 0.5,
    async plot(column, row) {
      const tiles = await Promise.all(Array.from({ length: 9 }, (_, index) => tile(column - 1 + (index % 3), row - 1 + Math.floor(index / 3))));
      const grids = tiles.map((each) => each.ground && gridOf(each.ground));
      /** @type {(metres: number, middle: number) => number} */
      const third = (metres, middle) => Math.max(0, Math.min(2, Math.floor(metres / side) - middle + 1));
      /** @type {import("./land.js").Plot} */
      const plot = {
        ...emptyPlot(),
        height(x, y) {
          const grid = grids[third(y, row) * 3 + third(x, column)];
          return grid ? valueAt(grid, x, y) : 0;
        },
      };
      for (const feature of tiles.flatMap((each) => each.features)) addFeature(plot, feature);
      return plot;
    },
  };
}
