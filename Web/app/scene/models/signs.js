// What shows the way: the guide line, the arrow of the chosen turn, and the beacon at a stop.

import { bearing, distance, moved } from "../../roads/geometry.js";
import { divided } from "../lines.js";
import { Mesh, circle, materials } from "../mesh.js";
import { colourOf } from "./cyclist.js";

/** @typedef {import("../../roads/geometry.js").Point} Point */
/** @typedef {(point: Point) => number | undefined} Heights */

/**
 * Lays a band on the road, as far as the road is built.
 * @param {Mesh} mesh
 * @param {Point[]} points
 * @param {(index: number) => number} halfWidth
 * @param {number} lift
 * @param {Heights} heightAt
 * @param {number} toGo How far its first point is from the stop. The pattern on it counts from there, so it stays in place.
 */
function addBand(mesh, points, halfWidth, lift, heightAt, toGo = 0) {
  /** @type {number[][] | undefined} */
  let before;
  for (const [index, point] of points.entries()) {
    const across = bearing(points[Math.max(0, index - 1)], points[Math.min(points.length - 1, index + 1)]) + Math.PI / 2;
    toGo -= index ? distance(points[index - 1], point) : 0;
    const edges = [-1, 1].map((hand) => {
      const edge = moved(point, across, hand * halfWidth(index));
      return [...edge, (heightAt(edge) ?? NaN) + lift, hand, toGo];
    });
    if (Number.isNaN(edges[0][2] + edges[1][2])) return;
    if (before) mesh.face(before[0], before[1], edges[1], edges[0]);
    before = edges;
  }
}

/**
 * @typedef {object} Directions
 * @property {{ line: Point[], toGo: number, colour: string }} [way]
 * @property {{ line: Point[], colour: string }} [turn]
 * @property {{ line: Point[], degrees: number, colour: string }} [pointer] `degrees` is to the right of straight on.
 */

/**
 * @param {Directions} directions
 * @param {Heights} heightAt
 */
export function directionsModel({ way, turn, pointer }, heightAt) {
  const mesh = new Mesh();
  if (way && way.line.length > 1) addBand(mesh.paint(colourOf(way.colour), materials.guide), divided(way.line, 3).slice(0, 70), () => 0.5, 0.12, heightAt, way.toGo);
  const points = turn ? divided(turn.line, 1.5).slice(0, 11) : [];
  if (turn && points.length > 3) {
    mesh.paint(colourOf(turn.colour), materials.unlit);
    addBand(mesh, points.slice(0, -2), () => 0.65, 0.2, heightAt);
    addBand(mesh, points.slice(-3), (index) => 1.8 - index * 0.9, 0.2, heightAt);
  }
  const ground = pointer && heightAt(pointer.line[0]);
  if (pointer && ground !== undefined) {
    const { line, degrees } = pointer;
    const approach = bearing(line[0], line[line.length - 1]) - (degrees * Math.PI) / 180;
    mesh.at([...line[0], ground + 4.6], approach, 1, () => addPointer(mesh, pointer));
  }
  return mesh.bytes();
}

/**
 * An arrow that hangs over a junction, since one on the road is hard to read from afar.
 * @param {Mesh} mesh
 * @param {{ degrees: number, colour: string }} turn
 */
function addPointer(mesh, { degrees, colour }) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  /** @type {(y: number, corners: number[][]) => number[][]} */
  const upright = (y, corners) => corners.map(([across, ahead]) => [across * cos + ahead * sin, y, ahead * cos - across * sin]);
  for (const [paint, y, edge] of [[0x16181d, 0, 0.14], [colourOf(colour), -0.05, 0]]) {
    const [shaft, head] = [0.38 + edge, 1.05 + edge * 2.4];
    mesh.paint(paint, materials.unlit).face(...upright(y, [[-shaft, -1.4 - edge], [shaft, -1.4 - edge], [shaft, 0.2], [-shaft, 0.2]]));
    mesh.face(...upright(y, [[-head, 0.2 - edge], [head, 0.2 - edge], [0, 1.4 + edge * 1.5]]));
  }
}

/**
 * A parcel that hangs over a ring on the road, in a column of light that is seen over the roofs.
 * @param {string} colour
 * @param {boolean} [isFinish] A chequered flag takes the parcel's place.
 */
export function beaconModel(colour, isFinish) {
  const mesh = new Mesh();
  if (isFinish) {
    for (let square = 0; square < 15; square += 1) {
      mesh.paint(square % 2 ? 0xffffff : 0x16181d, materials.unlit).box([((square % 5) - 2) * 0.5, 0, 3.2 + Math.floor(square / 5) * 0.5], [0.5, 0.1, 0.5]);
    }
  } else {
    mesh.paint(0xe9b872, materials.lamp).box([0, 0, 3.4], [1.5, 1.5, 1.2]);
    mesh.paint(colourOf(colour), materials.unlit).box([0, 0, 3.37], [0.3, 1.56, 1.26]).box([0, 0, 3.37], [1.56, 0.3, 1.27]);
  }
  /** @type {(radius: number, z: number, opacity: number) => number[][]} */
  const ring = (radius, z, opacity) => circle([0, 0, z], radius, 20).map((place) => [...place, 0, opacity]);
  mesh.paint(colourOf(colour), materials.beam).sides(ring(3.4, 1.6, 0), ring(3.4, -0.6, 1)).sides(ring(3.4, -0.6, 1), ring(3.4, 1.6, 0));
  mesh.sides(ring(0.5, 4.8, 0.9), ring(4, 160, 0.15));
  return mesh.bytes();
}
