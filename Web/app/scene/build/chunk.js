// Builds one square of the view, ready for the graphics card.

import { cover, slopeAt } from "../grid.js";
import { groundColour, inAlps, side } from "../land/land.js";
import { Mesh, packed } from "../mesh.js";
import { blend, clamp, luck } from "../numbers.js";
import { addBuildings, addHouses } from "./buildings.js";
import { addPlants } from "./plants.js";
import { addRoadside } from "./roadside.js";
import { Site, groundStep, margin } from "./site.js";
import { addTunnels } from "./tunnels.js";

/** @typedef {ReturnType<typeof buildChunk>} Chunk */

/** The ground has this many corners each way. */
export const groundColumns = side / groundStep + 1;
/** The picture of what covers the ground has this many pixels each way, a metre apart. */
export const coverColumns = side + 1;

/**
 * @param {number} column
 * @param {number} row
 * @param {import("../land/land.js").Plot} plot
 * @param {import("../land/land.js").Land} land
 */
export function buildChunk(column, row, plot, land) {
  const [site, solids] = [new Site(column, row, plot), new Mesh()];
  addBuildings(site, solids, plot.buildings);
  addHouses(site, solids, plot.roads, land);
  cover(site.shade, site.shadows);
  addRoadside(site, solids, plot.roads, land.isTown);
  addPlants(site, solids, plot, land);
  const tunnels = addTunnels(site, solids, plot);
  const isHere = (/** @type {import("../land/land.js").Road} */ road) => road.line.some((place) => site.holds(place, margin));
  return {
    ground: groundOf(site, land),
    cover: coverOf(site),
    solids: solids.bytes(),
    tunnels: tunnels.bytes(),
    heights: site.heights,
    tunnelLines: plot.tunnels.filter(isHere).map((tunnel) => tunnel.line),
    roads: plot.roads.filter((road) => road.width > 6 && isHere(road)),
    shops: plot.shops.filter(({ point }) => site.holds(point)).map(({ name, point }) => ({ name, place: site.onGround(point, 4.2) })),
    hasRepeats: Boolean(plot.hasRepeats),
  };
}

/**
 * The ground's corners. The byte after each one's colour is the light of the street lamps.
 * @param {Site} site
 * @param {import("../land/land.js").Land} land
 */
function groundOf(site, land) {
  const mesh = new Mesh();
  for (let y = 0; y <= side; y += groundStep) {
    for (let x = 0; x <= side; x += groundStep) {
      const place = site.onGround([site.corner[0] + x, site.corner[1] + y]);
      const open = groundColour(inAlps(place, land), Math.hypot(...slopeAt(site.heights, place[0], place[1])));
      const colour = blend(blend(open, 0x4f9448, luck(place[0], place[1]) * 0.12), 0xf6e2ab, Math.min(1, site.read("sand", place)));
      mesh.ink = packed(colour, Math.min(1, site.read("lamplight", place)) * 255);
      mesh.vertex([...place, (x + 0.5) / coverColumns, (y + 0.5) / coverColumns]);
    }
  }
  return mesh.bytes();
}

/**
 * Four bytes for each square metre: the distance from the kerb, then how much is paved, under water and in shade.
 * @param {Site} site
 */
function coverOf({ kerb, paving, park, water, shade }) {
  const bytes = new Uint8ClampedArray(coverColumns * coverColumns * 4);
  for (let pixel = 0; pixel < coverColumns * coverColumns; pixel += 1) {
    const cell = (Math.floor(pixel / coverColumns) + margin) * kerb.columns + (pixel % coverColumns) + margin;
    bytes[pixel * 4] = ((kerb.values[cell] + 2.5) / 6) * 255;
    bytes[pixel * 4 + 1] = (clamp(0.5 - paving.values[cell] / 2, 0, 1) - park.values[cell]) * 255;
    bytes[pixel * 4 + 2] = water.values[cell] * 255;
    bytes[pixel * 4 + 3] = shade.values[cell] * 255;
  }
  return bytes.buffer;
}
