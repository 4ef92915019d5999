// The distance: hills, sea and clouds, in few and large triangles.

import { createGrid } from "../grid.js";
import { groundColour, inAlps, side, woodedness } from "../land/land.js";
import { Mesh, cross, materials, unit } from "../mesh.js";
import { blend, luck } from "../numbers.js";

/** @typedef {import("../land/land.js").Land} Land */

/**
 * The squares next to this one are left open, since they are built in full.
 * @param {number} column
 * @param {number} row
 * @param {Land} land
 */
export function buildHorizon(column, row, land) {
  const mesh = new Mesh();
  const centre = [(column + 0.5) * side, (row + 0.5) * side];
  addRing(mesh, land, centre, 128, 1.5 * side, 2300);
  addRing(mesh, land, centre, 512, 1900, 9000);
  addClouds(mesh, centre, land.height(centre[0], centre[1]));
  return mesh.bytes();
}

/**
 * @param {Mesh} mesh
 * @param {Land} land
 * @param {number[]} centre
 * @param {number} step
 * @param {number} inner
 * @param {number} outer
 */
function addRing(mesh, land, centre, step, inner, outer) {
  const columns = 2 * Math.ceil(outer / step) + 1;
  const [west, south] = centre.map((metres) => (Math.round(metres / step) - (columns - 1) / 2) * step);
  // It lies a little low, so that it does not show above the nearer ground that overlaps it.
  const { values } = createGrid([west, south], step, columns, (x, y) => (land.isSea(x, y) ? -2 : land.height(x, y) - step / 64));
  /** @type {(x: number, y: number) => number[]} */
  const corner = (x, y) => [west + x * step, south + y * step, values[y * columns + x]];
  for (let y = 0; y < columns - 1; y += 1) {
    for (let x = 0; x < columns - 1; x += 1) {
      const [a, b, c, d] = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
      if ([a, c].every((place) => centre.every((metres, axis) => Math.abs(place[axis] - metres) <= inner))) continue;
      for (const corners of [[a, b, c], [a, c, d]]) {
        const middle = inAlps(a.map((_, axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3), land);
        const [first, second] = [1, 2].map((index) => corners[index].map((value, axis) => value - a[axis]));
        const normal = unit(cross(first, second));
        const dry = blend(groundColour(middle, Math.hypot(normal[0], normal[1]) / normal[2]), 0x2f7d4e, woodedness(middle) * 0.6);
        mesh.paint(land.isSea(middle[0], middle[1]) ? 0x2fa8dd : dry).face(...corners);
      }
    }
  }
}

/**
 * @param {Mesh} mesh
 * @param {number[]} centre
 * @param {number} ground
 */
function addClouds(mesh, centre, ground) {
  const spacing = 1700;
  const [west, south] = centre.map((metres) => Math.round(metres / spacing) - 4);
  mesh.paint(0xffffff, materials.cloud);
  for (let index = 0; index < 81; index += 1) {
    const [x, y] = [west + (index % 9), south + Math.floor(index / 9)];
    if (luck(x, y, 20) < 0.4) continue;
    const place = [(x + luck(x, y, 21)) * spacing, (y + luck(x, y, 22)) * spacing, ground + 750 + luck(x, y, 23) * 500];
    mesh.at(place, luck(x, y, 24) * 6, 90 + luck(x, y, 25) * 80, () => {
      mesh.ball([0, 0, 0.15], [1.5, 1.2, 0.75], 6).ball([1.5, 0.2, 0], [1.2, 0.9, 0.48], 6).ball([-1.4, -0.2, -0.05], [1.2, 0.9, 0.42], 6);
    });
  }
}
