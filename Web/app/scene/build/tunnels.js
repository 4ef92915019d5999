// Tunnels: their mouths among the scenery, and their insides, which are drawn only for a rider who is in one.

import { bearing, distance, moved } from "../../roads/geometry.js";
import { divided, nearest } from "../lines.js";
import { Mesh, materials } from "../mesh.js";
import { blend } from "../numbers.js";

/** A section through a tunnel, from the foot of its right wall: metres to the right, and up. */
const arch = [[5, 0], [5, 1.1], [4.8, 3.6], [2.6, 5.4], [0.35, 5.7], [-0.35, 5.7], [-2.6, 5.4], [-4.8, 3.6], [-5, 1.1], [-5, 0], [-0.08, 0], [0.08, 0]];
/** The colour from each corner of the arch to the next. */
const colours = [0x8d7f6a, 0xd9b985, 0xa88d66, 0x7d6a52, 0xfff3cf, 0x7d6a52, 0xa88d66, 0xd9b985, 0x8d7f6a, 0x4d4a4c, 0xe8e2d0, 0x4d4a4c];
const [lamps, dashes] = [4, 10];

/**
 * Adds the mouths to `outside`, and returns the insides.
 * @param {import("./site.js").Site} site
 * @param {Mesh} outside
 * @param {import("../land/land.js").Plot} plot
 */
export function addTunnels(site, outside, { tunnels, roads }) {
  const inside = new Mesh();
  const roadEnds = roads.flatMap(({ line }) => [line[0], line[line.length - 1]]);
  for (const tunnel of tunnels) {
    const line = divided(tunnel.line, 4);
    const others = tunnels.filter((other) => other !== tunnel).map((other) => other.line);
    const last = line.length - 1;
    if (last < 1) continue;
    for (const [end, next] of [[line[0], line[1]], [line[last], line[last - 1]]]) {
      const heading = bearing(end, next);
      const isMouth = site.holds(end) && roadEnds.some((other) => distance(other, end) < 0.5);
      // A mouth would stand in the way of a street that passes over it or close by.
      const isClear = [-5, 0, 5].every((x) => site.read("kerb", moved(moved(end, heading, 6.5), heading + Math.PI / 2, x)) > 0.5);
      if (isMouth && isClear) addMouth(outside, site.onGround(moved(end, heading, 3)), heading);
    }
    const rings = line.map((place, index) => {
      const heading = bearing(line[Math.max(0, index - 1)], line[Math.min(last, index + 1)]);
      // The ends overlap the next piece, which may leave at an angle.
      const centre = moved(place, heading, index === 0 ? -1.5 : index === last ? 1.5 : 0);
      return arch.map(([x, z]) => [...moved(centre, heading + Math.PI / 2, x), place[2] + z]);
    });
    for (let index = 1; index <= last; index += 1) {
      if (!site.holds(line[index])) continue;
      const [near, far] = [rings[index - 1], rings[index]];
      arch.forEach(([x, z], corner) => {
        const next = (corner + 1) % arch.length;
        const isInTheWay = Math.abs(x + arch[next][0]) > 9 && z < 4 && nearest(others, far[corner]).metres < 4;
        const colour = colours[index % 2 && (corner === lamps || corner === dashes) ? next : corner];
        if (!isInTheWay) inside.paint(blend(colour, 0x201810, index % 2 ? 0.14 : 0), materials.unlit).face(near[corner], near[next], far[next], far[corner]);
      });
    }
  }
  return inside;
}

/**
 * @param {Mesh} mesh
 * @param {import("../mesh.js").Place} place
 * @param {number} heading Into the tunnel.
 */
function addMouth(mesh, place, heading) {
  mesh.at(place, heading, 1, () => {
    mesh.paint(0xcfc5b4).box([0, 2, -1], [10.4, 4, 7.2]);
    mesh.paint(0x3a2f22, materials.unlit).face(...arch.slice(0, 10).map(([x, z]) => [x * 0.85, -0.05, z ? z * 0.9 : -1]));
  });
}
