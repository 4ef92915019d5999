// A rider on a bike, facing along y. The legs are a model of their own, with a pose for each place of the cranks.

import { Mesh, materials } from "../mesh.js";
import { blend, luck } from "../numbers.js";
import { addShadow } from "./scenery.js";

/** @typedef {{ jersey: string, bike: string, hat: string, trail: string }} Look Colours are like `#ffc72c`. */

export const poseCount = 24;
const [skin, dark, gold] = [0xeab58f, 0x23283a, 0xffc72c];
const [axle, hip] = [[-0.08, 0.29], [-0.25, 0.98]];
const [crankMetres, boneMetres] = [0.17, 0.43];

/** @param {string} text */
export const colourOf = (text) => parseInt(text.slice(1), 16);

/** @type {Record<string, (mesh: Mesh, jersey: number) => void>} */
const hats = {
  helmet: (mesh, jersey) => mesh.paint(0xffffff).ball([0, 0.27, 1.6], [0.135, 0.18, 0.095], 7).paint(jersey).ball([0, 0.26, 1.62], [0.045, 0.19, 0.09], 6),
  cap: (mesh, jersey) => mesh.paint(jersey).ball([0, 0.28, 1.59], [0.125, 0.135, 0.08], 7).paint(0xffffff).box([0, 0.12, 1.55], [0.17, 0.14, 0.02]),
  viking(mesh) {
    mesh.paint(0xaab3c0).ball([0, 0.28, 1.6], [0.135, 0.145, 0.11], 7).paint(0xfff6e0);
    for (const hand of [-1, 1]) mesh.rod([hand * 0.1, 0.28, 1.62], [hand * 0.23, 0.28, 1.68], 0.045, 0.035).rod([hand * 0.22, 0.28, 1.67], [hand * 0.25, 0.28, 1.85], 0.035, 0);
  },
  crown(mesh) {
    mesh.paint(gold, materials.lamp).rod([0, 0.28, 1.57], [0, 0.28, 1.67], 0.12, 0.14, 6);
    for (let point = 0; point < 6; point += 1) mesh.cone([Math.sin(point * 1.047) * 0.11, 0.28 + Math.cos(point * 1.047) * 0.11, 1.66], 0.05, 0.12, 4);
  },
};

/**
 * @param {Look} look
 * @param {string} [parcel] The colour of the box on the rider's back.
 */
export function cyclistBody(look, parcel) {
  const [mesh, jersey] = [new Mesh(), colourOf(look.jersey)];
  addBike(mesh, colourOf(look.bike));
  mesh.paint(dark).ball([0, -0.25, 1.03], [0.19, 0.17, 0.13], 7);
  mesh.paint(jersey).ball([0, -0.13, 1.16], [0.175, 0.2, 0.15], 7).ball([0, 0.07, 1.3], [0.225, 0.2, 0.155], 7);
  mesh.paint(blend(jersey, 0xffffff, 0.85)).ball([0, -0.04, 1.235], [0.205, 0.13, 0.16], 7);
  for (const hand of [-1, 1]) {
    const elbow = [hand * 0.27, 0.24, 1.12];
    mesh.paint(jersey).ball([hand * 0.19, 0.14, 1.34], [0.075, 0.075, 0.075]).rod([hand * 0.2, 0.14, 1.34], [hand * 0.245, 0.2, 1.2], 0.068, 0.058);
    mesh.paint(skin).rod([hand * 0.24, 0.19, 1.23], elbow, 0.048).rod(elbow, [hand * 0.21, 0.46, 0.97], 0.046, 0.034);
    mesh.paint(dark).ball([hand * 0.21, 0.47, 0.96], [0.045, 0.055, 0.045]);
  }
  mesh.paint(skin).rod([0, 0.16, 1.36], [0, 0.27, 1.48], 0.055).paint(0x6b4630).ball([0, 0.28, 1.52], [0.108, 0.115, 0.115], 7);
  mesh.paint(skin).ball([0, 0.32, 1.5], [0.095, 0.1, 0.11], 6);
  (hats[look.hat] ?? hats.helmet)(mesh, jersey);
  if (parcel) mesh.paint(colourOf(parcel)).box([0, -0.2, 1.2], [0.36, 0.3, 0.3]).paint(0xffffff).box([0, -0.2, 1.195], [0.07, 0.31, 0.312]);
  addShadow(mesh, 0.5, 1.15);
  return mesh.bytes();
}

/**
 * @param {Mesh} mesh
 * @param {number} colour
 */
function addBike(mesh, colour) {
  const [rear, front, crank, seat, head] = [[0, -0.52, 0.34], [0, 0.54, 0.34], [0, ...axle], [0, -0.24, 0.86], [0, 0.38, 0.84]];
  for (const [, y, z] of [rear, front]) {
    const rim = (/** @type {number} */ step, /** @type {number} */ radius) => [0, y + Math.sin((step * Math.PI) / 7) * radius, z + Math.cos((step * Math.PI) / 7) * radius];
    for (let step = 0; step < 14; step += 1) {
      mesh.paint(0x16181d).rod(rim(step, 0.315), rim(step + 1, 0.315), 0.032, 0.032, 4);
      mesh.paint(0x8891a3).sheet(rim(step, 0.3), rim(step + 1, 0.3), rim(step + 1, 0.24), rim(step, 0.24));
    }
  }
  mesh.paint(colour).rod(crank, seat, 0.028).rod(seat, head, 0.028).rod(crank, head, 0.035).rod(head, [0, 0.42, 0.95], 0.025);
  for (const x of [-0.06, 0.06]) mesh.rod([x, rear[1], rear[2]], seat, 0.02).rod([x, rear[1], rear[2]], crank, 0.02).rod([x, front[1], front[2]], head, 0.02);
  mesh.paint(dark).rod([-0.23, 0.45, 0.95], [0.23, 0.45, 0.95], 0.02).box([0, -0.27, 0.87], [0.13, 0.26, 0.05]);
  mesh.paint(0xff3b30, materials.lamp).box([0, -0.38, 0.77], [0.06, 0.04, 0.07]);
}

/**
 * Where a leg's pedal and knee are, each as metres ahead and up.
 * @param {number} angle The crank's, forward from the top.
 */
export function legJoints(angle) {
  const pedal = [axle[0] + Math.sin(angle) * crankMetres, axle[1] + 0.04 + Math.cos(angle) * crankMetres];
  const [ahead, up] = [pedal[0] - hip[0], pedal[1] - hip[1]];
  const reach = Math.hypot(ahead, up);
  const bend = Math.sqrt(Math.max(0, boneMetres ** 2 - (reach / 2) ** 2)) / reach;
  return { hip, pedal, knee: [hip[0] + ahead / 2 - up * bend, hip[1] + up / 2 + ahead * bend] };
}

/** @param {number} pose */
export function cyclistLegs(pose) {
  const mesh = new Mesh();
  for (const hand of [-1, 1]) {
    const joints = legJoints((pose / poseCount + hand / 4) * 2 * Math.PI);
    const [top, knee, foot] = [[hand * 0.1, ...hip], [hand * 0.15, ...joints.knee], [hand * 0.13, ...joints.pedal]];
    const ankle = knee.map((value, axis) => value * 0.3 + foot[axis] * 0.7);
    mesh.paint(dark).rod(top, knee, 0.095, 0.068, 6);
    mesh.paint(skin).ball(knee, [0.068, 0.068, 0.068]).rod(knee, ankle, 0.066, 0.046, 6);
    mesh.paint(0xffffff).rod(ankle, foot, 0.046, 0.038, 6).box([foot[0], foot[1] + 0.05, foot[2] - 0.05], [0.09, 0.24, 0.07], [0.8, 0.7]);
  }
  return mesh.bytes();
}

/**
 * What streams out behind the back wheel.
 * @param {string} trail
 * @param {number} pose
 */
export function cyclistTrail(trail, pose) {
  const mesh = new Mesh();
  if (trail === "rainbow") {
    [0xff4d4d, 0xff9f2e, 0xffe14d, 0x4ddb6b, 0x4da6ff, 0xb06cf0].forEach((colour, band) => {
      const [left, right] = [band - 3, band - 2];
      mesh.paint(colour, materials.beam).sheet([left * 0.03, -0.8, 0.2, 0, 1], [right * 0.03, -0.8, 0.2, 0, 1], [right * 0.14, -3.4, 0.2], [left * 0.14, -3.4, 0.2]);
    });
  }
  for (let spark = 0; trail === "sparks" && spark < 26; spark += 1) {
    const age = (luck(spark, 0) + (2 * pose) / poseCount) % 1;
    const size = 0.04 * (1 - age) + 0.008;
    const place = [(luck(spark, 1) - 0.5) * age * 1.3, -0.7 - age * 1.8, 0.1 + Math.sin(age * 3) * luck(spark, 2) * 0.5];
    mesh.paint(blend(0xfff3b0, 0xff7a1a, age), materials.unlit).ball(place, [size, size * 2, size], 3);
  }
  return mesh.bytes();
}
