// Small things that stand on the ground. Each is added at the origin, facing along y.

import { circle, materials } from "../mesh.js";
import { blend, pick } from "../numbers.js";

/** @typedef {(mesh: import("../mesh.js").Mesh, chance: number) => void} Model `chance` varies its look. */

const bark = 0x8a6547;

/** @type {Model} */
export function leafyTree(mesh, chance) {
  mesh.paint(bark).rod([0, 0, -1], [0, 0, 3.2], 0.26, 0.16, 3);
  mesh.paint(chance > 0.95 ? 0xf5a9c4 : chance > 0.9 ? 0xe9b949 : blend(0x3f9e4d, 0x8fce4e, chance)).ball([0, 0, 4.7], [2.4, 2.4, 2.3]);
}

/** @type {Model} */
export function pine(mesh, chance) {
  mesh.paint(bark).rod([0, 0, -1.5], [0, 0, 1.6], 0.25, 0.2, 3);
  mesh.paint(blend(0x23734d, 0x4a9c55, chance)).cone([0, 0, 1.4], 2.3, 5).cone([0, 0, 4.2], 1.6, 4.8);
}

/** @type {Model} */
export function palm(mesh, chance) {
  const [x, z] = [chance * 0.8, 6.5 + chance * 2];
  mesh.paint(0xa8835c).rod([0, 0, -1], [x, 0, z], 0.24, 0.15, 4);
  const [left, right, tips] = [circle([x, 0, z + 0.7], 1.5, 7, -0.33), circle([x, 0, z + 0.7], 1.5, 7, 0.33), circle([x, 0, z - 0.7], 3, 7)];
  tips.forEach((tip, leaf) => mesh.paint(leaf % 2 ? 0x3fa34d : 0x66bd4c).sheet([x, 0, z], left[leaf], tip, right[leaf]));
}

/** @type {Model} */
export function bush(mesh, chance) {
  mesh.paint(chance > 0.88 ? 0xe86fa4 : blend(0x3f9a4f, 0x79bf4d, chance)).ball([0, 0, 0.35], [0.9, 0.9, 0.7], 4);
}

/** @type {Model} */
export function boulder(mesh, chance) {
  mesh.paint(blend(0x938f8c, 0xc2bab0, chance)).ball([0, 0, 0.15], [1.1, 0.8, 0.7], 4);
}

/**
 * Its arm reaches to the left.
 * @param {import("../mesh.js").Mesh} mesh
 */
export function streetLamp(mesh) {
  mesh.paint(0x46526a).rod([0, 0, -0.5], [0, 0, 5.6], 0.09, 0.06, 4).rod([0, 0, 5.6], [-1.2, 0, 6], 0.05, 0.05, 3);
  mesh.paint(0xffe9b0, materials.lamp).box([-1.4, 0, 5.85], [0.75, 0.36, 0.2], [0.6, 0.6]);
}

/** @param {import("../mesh.js").Mesh} mesh */
export function markerPost(mesh) {
  mesh.paint(0xffffff).rod([0, 0, -0.3], [0, 0, 0.7], 0.08, 0.08, 4);
  mesh.paint(0xf04438, materials.lamp).box([0, 0, 0.7], [0.14, 0.14, 0.22]);
}

/** @type {Model} */
export function boat(mesh, chance) {
  const deck = [[-1.6, -4.5, 1], [1.6, -4.5, 1], [1.7, 1.5, 1], [0, 5.5, 1.2], [-1.7, 1.5, 1]];
  mesh.paint(pick([0xffffff, 0xffffff, 0x27447a], chance)).sides(deck.map(([x, y]) => [x * 0.7, y * 0.85, -0.3]), deck);
  mesh.paint(0xe8d2ac).face(...deck).paint(0xffffff).box([0, -1, 1], [2.2, 4, 1], [0.8, 0.7]);
  if (chance < 0.5) mesh.sheet([0, 1, 2.2], [0.6, -4, 2.4], [0, 1, 12]).sheet([0, 1.3, 2], [0, 1.2, 10.5], [0, 5.2, 1.5]);
  else mesh.paint(0x35506e).box([0, -1.2, 2], [1.6, 2.2, 0.7], [0.8, 0.7]);
}

/** @type {Model} */
export function car(mesh, chance) {
  const colour = pick([0xe5484d, 0xf7f7f2, 0x2f7fd6, 0x2bb39a, 0xf58a35, 0x39445a], chance);
  mesh.paint(colour).box([0, 0, 0.26], [1.7, 3.9, 0.62], [0.95, 0.96]).box([0, -0.25, 1.38], [1.3, 1.55, 0.07]);
  mesh.paint(0x4d6c8c).box([0, -0.25, 0.88], [1.55, 2.5, 0.5], [0.83, 0.62]);
  for (const hand of [-1, 1]) {
    for (const y of [-1.25, 1.25]) mesh.paint(0x22262e).ball([hand * 0.78, y, 0.32], [0.14, 0.36, 0.33], 6);
    mesh.paint(0xfff6d6, materials.lamp).box([hand * 0.56, 1.91, 0.58], [0.36, 0.08, 0.17]);
    mesh.paint(0xff3b30, materials.lamp).box([hand * 0.58, -1.91, 0.62], [0.34, 0.08, 0.14]);
  }
  addShadow(mesh, 1.3, 2.6);
}

/**
 * A soft patch of shade. It is see-through, so it comes last in its model.
 * @param {import("../mesh.js").Mesh} mesh
 * @param {number} across
 * @param {number} along
 */
export function addShadow(mesh, across, along) {
  mesh.paint(0x0c1428, materials.shadow).face(...[[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([u, v]) => [u * across + 0.1, v * along, 0.08, u, v]));
}
