// What is painted on the roads and stands beside them. Passing it is what shows the speed.

import { moved } from "../../roads/geometry.js";
import { visitNear } from "../grid.js";
import { stations } from "../lines.js";
import { markerPost, streetLamp } from "../models/scenery.js";

/** @typedef {import("./site.js").Site} Site */
/** @typedef {import("../mesh.js").Mesh} Mesh */
/** @typedef {import("../../roads/geometry.js").Point} Point */

const right = Math.PI / 2;

/**
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {import("../land/land.js").Road[]} roads
 * @param {boolean} isTown
 */
export function addRoadside(site, mesh, roads, isTown) {
  for (const road of roads) {
    addMarkings(site, mesh, road, isTown);
    if (isTown) addLamps(site, mesh, road);
    else addPostsAndWalls(site, mesh, road);
  }
}

/**
 * Dashes along the middle, and a crossing where a town's street leaves a junction.
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {import("../land/land.js").Road} road
 * @param {boolean} isTown
 */
function addMarkings(site, mesh, { line, width }, isTown) {
  /** @type {(centre: Point, heading: number, across: number, along: number) => void} */
  const stripe = (centre, heading, across, along) => {
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => moved(moved(centre, heading, y * along), heading + right, x * across));
    mesh.paint(0xf4f4ee).face(...corners.map((corner) => site.onGround(corner, 0.05)));
  };
  const marks = stations(line, 3.5);
  const isPlain = marks.map(({ place, heading }) => [-right, right].every((hand) => site.read("kerb", moved(place, heading + hand, width / 2 + 1.5)) > 0.8));
  marks.forEach(({ place, heading }, index) => {
    if (!site.holds(place) || !isPlain[index] || width < 4) return;
    const isCrossing = isTown && width > 6 && [-1, 1].some((way) => isPlain[index + way] === false && isPlain[index - 3 * way]);
    if (isCrossing) for (let x = 0.9 - width / 2; x < width / 2 - 0.6; x += 1.05) stripe(moved(place, heading + right, x), heading, 0.27, 1.3);
    else if (index % 2) stripe(place, heading, 0.08, 1.3);
  });
}

/**
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {import("../land/land.js").Road} road
 */
function addLamps(site, mesh, { line, width }) {
  stations(line, 26, 9).forEach(({ place, heading }, index) => {
    const facing = heading + (index % 2) * Math.PI;
    const [foot, lit] = [width / 2 + 0.7, width / 2 - 1.5].map((metres) => moved(place, facing + right, metres));
    if (!site.holds(foot, 16) || site.read("kerb", foot) < 0.4) return;
    visitNear(site.lamplight, lit, lit, 13, (cell, metres) => (site.lamplight.values[cell] += (1 - metres / 13) ** 1.5));
    if (site.holds(foot)) mesh.at(site.onGround(foot), facing, 1, () => streetLamp(mesh));
  });
}

/**
 * A country road has marker posts, and a low wall where the ground falls away.
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {import("../land/land.js").Road} road
 */
function addPostsAndWalls(site, mesh, { line, width }) {
  stations(line, 3).forEach(({ place, heading }, index) => {
    for (const hand of [-right, right]) {
      const foot = site.onGround(moved(place, heading + hand, width / 2 + 0.9));
      if (!site.holds(foot) || site.read("kerb", foot) < 0.5) continue;
      const fall = foot[2] - site.onGround(moved(place, heading + hand, 24))[2];
      if (fall > 2.5) mesh.at(foot, heading, 1, () => mesh.paint(0xd8d0c2).box([0, 0, -0.4], [0.5, 2.1, 1.05], [0.75, 0.95]));
      else if (index % 5 === 0) mesh.at(foot, heading, 1, () => markerPost(mesh));
    }
  });
}
