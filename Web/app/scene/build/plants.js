// Trees, bushes, boulders and boats: the map's own, and more where there is room.

import { moved } from "../../roads/geometry.js";
import { visitNear } from "../grid.js";
import { inAlps, side, treeLine, woodedness } from "../land/land.js";
import { stations } from "../lines.js";
import { sun } from "../mesh.js";
import { boat, boulder, bush, leafyTree, palm, pine } from "../models/scenery.js";
import { luck, noise, ramp } from "../numbers.js";

/** @typedef {import("../../roads/geometry.js").Point} Point */

/** No more than one thing grows in a cell of this side. */
const cellMetres = 10;
/** No palm grows above the climate of this height in the Alps. */
const palmLine = 200;

/**
 * @param {import("./site.js").Site} site
 * @param {import("../mesh.js").Mesh} mesh
 * @param {import("../land/land.js").Plot} plot
 * @param {import("../land/land.js").Land} land
 */
export function addPlants(site, mesh, plot, land) {
  const { isTown, hasPalms } = land;
  /** @type {(model: import("../models/scenery.js").Model, point: Point, scale: number) => void} */
  function place(model, point, scale) {
    const chance = luck(point[0], point[1], 11);
    if (site.holds(point)) mesh.at(site.onGround(point), chance * 40, scale * (0.8 + luck(point[0], point[1], 12) * 0.5), () => model(mesh, chance));
  }

  /** @type {(point: Point, isByStreet: boolean) => void} */
  function plantTree(point, isByStreet) {
    const chance = luck(point[0], point[1], 13);
    const height = inAlps(site.onGround(point), land)[2];
    const isPine = !isByStreet && chance < 0.18 + ramp(500, 1200, height) * 0.8;
    place(isPine ? pine : hasPalms && height < palmLine && chance > (isByStreet ? 0.3 : 0.8) ? palm : leafyTree, point, isByStreet ? 0.9 : 1.2);
    const shade = point.map((metres, axis) => metres - (sun[axis] / sun[2]) * 4.5);
    visitNear(site.shade, shade, shade, 3, (cell, metres) => (site.shade.values[cell] += Math.min(1, (3 - metres) * 0.7)));
  }

  for (const point of plot.trees) if (site.holds(point, 10) && site.isFree(point, 0.5)) plantTree(point, site.read("kerb", point) < 6);

  for (const { line, width } of plot.roads) {
    stations(line, isTown ? 11 : 5).forEach(({ place: middle, heading }, index) => {
      const chance = luck(middle[0], middle[1], 14);
      const point = moved(middle, heading + (index % 2 ? 0.5 : -0.5) * Math.PI, width / 2 + (isTown ? 2.4 : 2.6 + chance * 6));
      if (!site.holds(point, 10) || !site.isFree(point, 1.9)) return;
      if (isTown && chance < 0.7) plantTree(point, true);
      else place(chance < ramp(600, treeLine, inAlps(middle, land)[2]) ? boulder : bush, point, 0.45 + luck(middle[0], middle[1], 15) * 0.6);
    });
  }

  const [west, south] = site.corner.map((metres) => Math.floor(metres / cellMetres) - 1);
  for (let row = south; row < south + side / cellMetres + 3; row += 1) {
    for (let column = west; column < west + side / cellMetres + 3; column += 1) {
      const point = [(column + luck(column, row, 1)) * cellMetres, (row + luck(column, row, 2)) * cellMetres];
      const [chance, ground] = [luck(column, row, 3), inAlps(site.onGround(point), land)];
      if (chance < 0.1 * noise(column / 12, row / 12) ** 2 && [0, 1.6, 3.2, 4.8].every((way) => site.read("water", moved(point, way, 14)) > 0.9) && site.read("kerb", point) > 6) {
        place(boat, point, 1.2);
      }
      if (!site.isFree(point, 3.2) || site.read("sand", point) > 0.3 || (site.read("paving", point) < 0 && site.read("park", point) < 0.5)) continue;
      const wild = ground[2] < treeLine ? 0.035 + woodedness(ground) * 0.6 : 0;
      if (chance < Math.max(wild, site.read("wood", point) * 0.7, site.read("park", point) * 0.3)) plantTree(point, false);
      else if (chance > 0.95) place(ground[2] > 1200 ? boulder : bush, point, 1.6);
    }
  }
}
