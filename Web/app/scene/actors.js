// Puts what moves into the picture: riders, cars, the guide line and the beacon.

import { distance, moved } from "../roads/geometry.js";
import { attitude } from "./chase.js";
import { Mesh } from "./mesh.js";
import { cyclistBody, cyclistLegs, cyclistTrail, poseCount } from "./models/cyclist.js";
import { car } from "./models/scenery.js";
import { beaconModel, directionsModel } from "./models/signs.js";
import { clamp, easing, mix, wrapped } from "./numbers.js";
import { Traffic } from "./traffic.js";

/** @typedef {import("./draw/renderer.js").Item} Item */
/** @typedef {import("../roads/geometry.js").Point} Point */
/** @typedef {{ point: Point, altitude: number, colour: string, isFinish?: boolean }} Goal */
/**
 * @typedef {object} Rider
 * @property {string} id
 * @property {Point} point On the middle of the road.
 * @property {number} heading
 * @property {number} speed In metres a second.
 * @property {number} cadence In turns a minute.
 * @property {import("./models/cyclist.js").Look} look
 * @property {number} lane Metres to the right of the middle.
 * @property {string} [name]
 * @property {string} [parcel] The colour of what is carried.
 * @property {boolean} [isGhost]
 */

const riderScale = 1.12;
const carColours = 6;

export class Actors {
  /**
   * @param {import("./draw/renderer.js").Renderer} renderer
   * @param {import("./world.js").World} world
   * @param {number} cars
   */
  constructor(renderer, world, cars) {
    this.renderer = renderer;
    this.world = world;
    this.traffic = new Traffic(cars);
    this.isInTunnel = false;
    /** @type {Map<string, import("./draw/renderer.js").Shape>} */
    this.shapes = new Map();
    /** @type {Map<string, { heading: number, lean: number, crank: number }>} */
    this.motions = new Map();
    /** @type {{ from: unknown, version: number, shape: import("./draw/renderer.js").Shape } | undefined} */
    this.laid = undefined;
    this.heightAt = (/** @type {Point} */ point) => world.height(point, this.isInTunnel);
  }

  /**
   * @param {unknown[]} facts All that the model depends on.
   * @param {() => ArrayBuffer} build
   */
  shape(facts, build) {
    const key = facts.join();
    const shape = this.shapes.get(key) ?? this.renderer.shape(build());
    this.shapes.set(key, shape);
    return shape;
  }

  /**
   * Stands something on the road, if the road there is built.
   * @param {Point} point
   * @param {number} heading
   */
  stand(point, heading) {
    const [behind, here, ahead] = [-1.5, 0, 1.5].map((metres) => this.heightAt(moved(point, heading, metres)));
    return here === undefined ? undefined : { place: [point[0], point[1], here], grade: clamp(((ahead ?? here) - (behind ?? here)) / 3, -0.3, 0.3) };
  }

  /**
   * @param {Rider} rider
   * @param {number} seconds
   */
  rider({ id, point, heading, speed, cadence, look, lane, parcel, isGhost }, seconds) {
    const motion = this.motions.get(id) ?? { heading, lean: 0, crank: 0.1 };
    this.motions.set(id, motion);
    const turned = wrapped(heading - motion.heading) * easing(seconds, 8);
    motion.heading += turned;
    motion.lean = mix(motion.lean, clamp((turned / seconds) * speed * 0.07, -0.45, 0.45), easing(seconds, 6));
    motion.crank = (motion.crank + (cadence / 60) * seconds) % 1;
    const standing = this.stand(moved(point, motion.heading + Math.PI / 2, lane), motion.heading);
    if (!standing) return undefined;
    const pose = Math.floor(motion.crank * poseCount);
    const sway = Math.cos(motion.crank * 2 * Math.PI) * (0.012 + Math.max(0, standing.grade) * 0.3);
    const turn = attitude(motion.heading, standing.grade, motion.lean + sway, riderScale);
    const shapes = [
      this.shape(["legs", pose], () => cyclistLegs(pose)),
      this.shape([look.jersey, look.bike, look.hat, parcel], () => cyclistBody(look, parcel)),
      ...(look.trail !== "none" && speed > 2 ? [this.shape([look.trail, pose], () => cyclistTrail(look.trail, pose))] : []),
    ];
    return { ...standing, heading, speed, items: shapes.map((shape) => ({ shape, place: standing.place, turn, opacity: isGhost ? 0.5 : 1 })) };
  }

  /**
   * @param {{ place: Point, heading: number }} rider
   * @param {number} seconds
   * @returns {Item[]}
   */
  cars(rider, seconds) {
    this.traffic.advance(rider, seconds, (point) => this.world.squareAt(point)?.roads ?? []);
    if (this.isInTunnel) return [];
    return this.traffic.cars.flatMap(({ point, heading, chance, size }) => {
      const [standing, colour] = [this.stand(point, heading), Math.floor(chance * carColours)];
      const build = () => {
        const mesh = new Mesh();
        car(mesh, (colour + 0.5) / carColours);
        return mesh.bytes();
      };
      return standing ? [{ shape: this.shape(["car", colour], build), place: standing.place, turn: attitude(heading, standing.grade, 0, size) }] : [];
    });
  }

  /**
   * @param {import("./models/signs.js").Directions} directions It is laid again when this is another object.
   * @returns {Item}
   */
  directions(directions) {
    const { version } = this.world;
    if (this.laid?.from !== directions || this.laid.version !== version) {
      if (this.laid) this.renderer.release(this.laid.shape);
      this.laid = { from: directions, version, shape: this.renderer.shape(directionsModel(directions, this.heightAt)) };
    }
    return { shape: this.laid.shape };
  }

  /**
   * @param {Goal} goal
   * @param {Point} rider
   * @param {number} time
   * @returns {Item}
   */
  beacon({ point, altitude, colour, isFinish }, rider, time) {
    const place = [point[0], point[1], this.heightAt(point) ?? altitude];
    const scale = Math.max(1, distance(point, rider) / 250);
    return { shape: this.shape(["beacon", colour, isFinish], () => beaconModel(colour, isFinish)), place, turn: attitude(time * 1.5, 0, 0, scale) };
  }
}
