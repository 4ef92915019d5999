// The map's buildings, and houses along the roads where it has none.

import { bearing, between, boundsOf, distance, moved } from "../../roads/geometry.js";
import { cover, markBand, slopeAt, valueAt } from "../grid.js";
import { inAlps, treeLine } from "../land/land.js";
import { areaOf, stations, triangles } from "../lines.js";
import { materials, sun } from "../mesh.js";
import { blend, luck, noise, pick } from "../numbers.js";
import { margin } from "./site.js";

/** @typedef {import("./site.js").Site} Site */
/** @typedef {import("../mesh.js").Mesh} Mesh */
/** @typedef {import("../land/land.js").Building} Building */
/** @typedef {import("../../roads/geometry.js").Point} Point */

const wallColours = [0xfbeed7, 0xf7d9a8, 0xf4b99a, 0xfdf6ea, 0xf3c9b8, 0xf9e3a1, 0xcfe3e8, 0xe9967a, 0xfff3e0, 0xd3e4c8];
const roofColours = [0xd9704c, 0xc85f43, 0xe08a5c, 0x7b8799];
const awningColours = [0xe5484d, 0x1f8f7a, 0x2f7fd6, 0xf5a623];
const floorMetres = 3.2;
/** A longer outline is thinned, since cutting its roof into triangles takes the cube of its length. */
const mostCorners = 120;

/**
 * Roads are drawn wider than some are, so a building steps back from them. One that stands across a road is left out.
 * @param {Site} site
 * @param {Point[]} outline
 */
function clearOfRoads(site, outline) {
  const stride = Math.ceil(outline.length / mostCorners);
  const corners = outline.filter((point, index) => index % stride === 0 && distance(point, outline[(index + 1) % outline.length]) > 0.05);
  const ring = corners.map((point) => {
    const [east, north] = slopeAt(site.kerb, point[0], point[1]);
    return site.holds(point, margin) ? moved(point, Math.atan2(east, north), Math.max(0, 1.4 - site.read("kerb", point))) : point;
  });
  const isAcross = stations([...ring, ring[0]], 2).some(({ place }) => site.holds(place, margin) && site.read("kerb", place) < -1.2);
  return ring.length < 3 || isAcross ? undefined : ring;
}

/**
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {Building[]} buildings
 */
export function addBuildings(site, mesh, buildings) {
  for (const { ring: outline, height } of buildings) {
    const { centre } = boundsOf(outline);
    const ring = outline.some((point) => site.holds(point, margin + 30)) && clearOfRoads(site, outline);
    if (!ring) continue;
    const [area, chance] = [areaOf(outline), luck(centre[0], centre[1])];
    const guess = area < 40 ? 3.2 : area < 170 ? 6 + chance * 4 : 9 + chance * chance * 18;
    addBuilding(site, mesh, ring, centre, height ?? guess);
    markBand(site.paving, [...ring, ring[0]], area < 170 ? 1.5 : 7, 2);
  }
}

/**
 * Houses line a town's bare streets. In the country they come in villages.
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {import("../land/land.js").Road[]} roads
 * @param {import("../land/land.js").Land} land
 */
export function addHouses(site, mesh, roads, land) {
  const { isTown } = land;
  const mapped = { ...site.walls, values: site.walls.values.slice() };
  const isBare = (/** @type {Point} */ point) => valueAt(mapped, point[0], point[1]) > 17;
  for (const { line, width } of roads.filter((road) => road.width > 4)) {
    for (const { place, heading } of stations(line, isTown ? 13 : 24)) {
      if (!isTown && (noise(place[0] / 330, place[1] / 330, 9) < 0.74 || inAlps(place, land)[2] > treeLine)) continue;
      for (const hand of [-1, 1]) {
        const chance = luck(place[0], place[1], hand + 2);
        const [across, deep] = [4 + chance * 1.3, 4.5 + luck(place[0], place[1], hand + 5) * 2];
        const centre = moved(place, heading + (hand * Math.PI) / 2, width / 2 + 4.5 + deep + chance);
        const ring = [[1, -1], [1, 1], [-1, 1], [-1, -1]].map(([x, y]) => moved(moved(centre, heading, y * across), heading + Math.PI / 2, x * deep));
        const isOpen = [centre, ...ring].every((point) => site.isFree(point, 1.2) && site.read("park", point) + site.read("wood", point) + site.read("sand", point) < 0.2);
        const isLevel = Math.hypot(...slopeAt(site.heights, centre[0], centre[1])) < 0.35;
        if (chance > 0.1 && site.holds(centre, margin - 10) && isBare(centre) && isOpen && isLevel) addBuilding(site, mesh, ring, centre, chance > 0.85 ? 9.6 : chance > 0.3 ? 6.4 : 3.4);
      }
    }
  }
}

/**
 * @param {Site} site
 * @param {Mesh} mesh
 * @param {Point[]} ring
 * @param {Point} centre It belongs to the square that holds this. In the others it only takes room and casts shade.
 * @param {number} height
 */
function addBuilding(site, mesh, ring, centre, height) {
  const fallen = (/** @type {Point} */ [x, y]) => [x - (sun[0] / sun[2]) * Math.min(height, 45), y - (sun[1] / sun[2]) * Math.min(height, 45)];
  const walls = ring.map((corner, index) => [corner, ring[(index + 1) % ring.length]]);
  site.shadows.push(ring, ...walls.map(([a, b]) => [a, fallen(a), fallen(b), b]).filter((swept) => areaOf(swept) > 0));
  cover(site.built, [ring]);
  markBand(site.walls, [...ring, ring[0]], 0, 20);
  if (!site.holds(centre)) return;

  const chance = (/** @type {number} */ salt) => luck(centre[0], centre[1], salt);
  const grounds = ring.map((corner) => site.onGround(corner)[2]);
  const [foot, floors] = [Math.min(...grounds) - 3, Math.max(1, Math.round(height / floorMetres))];
  const top = Math.max(site.onGround(centre)[2] + floors * floorMetres, Math.max(...grounds) + floorMetres);
  const colour = pick(wallColours, chance(1));
  const isHouse = floors <= 3 && areaOf(ring) < 200;
  for (const [a, b] of walls) {
    const middle = between(a, b, 0.5);
    const isOnStreet = !isHouse && site.read("kerb", middle) < 6.5;
    // The shader draws shop fronts on floor 0, so other walls count their floors from higher up.
    const storeys = Math.max(1, Math.round((top - site.onGround(middle)[2]) / floorMetres));
    const level = (/** @type {number} */ z) => storeys + (z - top) / floorMetres + (isOnStreet ? 0 : 20);
    const [bays, first] = [Math.round(distance(a, b) / 3.1), Math.floor(luck(a[0], a[1]) * 60) + (chance(2) < 0.3 && !isHouse ? 200 : 0)];
    mesh.paint(colour, bays ? materials.facade : materials.plain);
    mesh.face([...a, foot, first, level(foot)], [...b, foot, first + bays, level(foot)], [...b, top, first + bays, level(top)], [...a, top, first, level(top)]);
    if (isOnStreet && bays > 1) addFront(mesh, a, b, top - storeys * floorMetres, chance(3) < 0.5 ? storeys : 0);
  }

  const eaves = ring.map((corner) => moved(corner, bearing(centre, corner), 0.55));
  const atLevel = (/** @type {Point[]} */ corners, /** @type {number} */ z) => corners.map((corner) => [...corner, z]);
  const lid = atLevel(eaves, top + 0.45);
  mesh.paint(0xffffff).sides(atLevel(ring, top - 0.1), atLevel(eaves, top)).sides(atLevel(eaves, top), lid);
  if (ring.length === 4 && floors <= 6) return addPitchedRoof(mesh.paint(pick(roofColours, chance(4))), lid);
  mesh.paint(chance(4) < 0.5 ? roofColours[2] : blend(colour, 0xa9adb5, 0.6));
  for (const corners of triangles(lid)) mesh.face(...corners);
}

/**
 * An awning over a wall's shop, and balconies above it.
 * @param {Mesh} mesh
 * @param {Point} a
 * @param {Point} b
 * @param {number} ground
 * @param {number} storeys How many have balconies.
 */
function addFront(mesh, a, b, ground, storeys) {
  const [length, chance] = [distance(a, b), luck(a[0], a[1], 6)];
  mesh.at([...between(a, b, 0.5), ground], bearing(a, b), 1, () => {
    const half = Math.min(length / 2 - 0.5, 4.2);
    for (let stripe = 0; chance < 0.6 && stripe < 9; stripe += 1) {
      const [from, to] = [stripe, stripe + 1].map((edge) => half * (edge / 4.5 - 1));
      mesh.paint(stripe % 2 ? 0xffffff : pick(awningColours, chance / 0.6));
      mesh.sheet([0, from, 3.3], [1.3, from, 2.7], [1.3, to, 2.7], [0, to, 3.3]);
    }
    mesh.paint(0xffffff);
    for (let floor = 1; floor < Math.min(storeys, 12); floor += 1) mesh.box([0.4, 0, floor * floorMetres + 0.3], [0.8, length - 1.6, 0.6]);
  });
}

/**
 * @param {Mesh} mesh
 * @param {import("../mesh.js").Place[]} corners Four of them.
 */
function addPitchedRoof(mesh, corners) {
  const [a, b, c, d] = distance(corners[0], corners[1]) > distance(corners[1], corners[2]) ? corners : [...corners.slice(1), corners[0]];
  const ends = [between(d, a, 0.5), between(b, c, 0.5)];
  const [near, far] = [0.2, 0.8].map((part) => [...between(ends[0], ends[1], part), a[2] + Math.min(3.2, distance(b, c) * 0.3)]);
  mesh.face(a, b, far, near).face(b, c, far).face(c, d, near, far).face(d, a, near);
}
