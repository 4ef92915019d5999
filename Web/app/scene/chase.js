// The camera, which follows the rider from behind.

import { moved } from "../roads/geometry.js";
import { cross, unit } from "./mesh.js";
import { clamp, easing, mix, ramp, wrapped } from "./numbers.js";

/** @typedef {import("./mesh.js").Place} Place */

export class Eye {
  /**
   * @param {Place} place
   * @param {Place} target
   * @param {number} up The tangent of half the angle that is seen from top to bottom.
   * @param {number} aspect Width over height.
   */
  constructor(place, target, up, aspect) {
    this.place = place;
    this.ahead = unit(target.map((value, axis) => value - place[axis]));
    this.right = unit(cross(this.ahead, [0, 0, 1]));
    this.above = cross(this.right, this.ahead);
    this.spread = [up * aspect, up];
    /** Turns a point of the screen into a direction. */
    this.rays = [...this.right.map((value) => value * up * aspect), ...this.above.map((value) => value * up), ...this.ahead];
  }

  /**
   * The matrix from metres off the eye to the screen.
   * @param {number} near
   * @param {number} far
   */
  lens(near, far) {
    const { right, above, ahead, spread } = this;
    const columns = [0, 1, 2].flatMap((axis) => [right[axis] / spread[0], above[axis] / spread[1], (ahead[axis] * (far + near)) / (far - near), ahead[axis]]);
    return [...columns, 0, 0, (-2 * far * near) / (far - near), 0];
  }

  /**
   * Where a place is seen, from 0 to 1 across and down, and how far ahead it is.
   * @param {Place} place
   */
  project(place) {
    const along = (/** @type {Place} */ way) => way.reduce((sum, value, axis) => sum + value * (place[axis] - this.place[axis]), 0);
    const depth = along(this.ahead);
    return { x: 0.5 + along(this.right) / (2 * depth * this.spread[0]), y: 0.5 - along(this.above) / (2 * depth * this.spread[1]), depth };
  }

  /**
   * Whether anything within `radius` of a point, at any height, can be in the picture.
   * @param {number[]} point
   * @param {number} radius
   */
  sees([x, y], radius) {
    const [east, north] = [x - this.place[0], y - this.place[1]];
    const [across, ahead] = [east * this.right[0] + north * this.right[1], north * this.right[0] - east * this.right[1]];
    const half = Math.atan(this.spread[0]) + 0.12;
    return Math.abs(across) * Math.cos(half) - ahead * Math.sin(half) < radius;
  }
}

/** How far a bike reaches behind its rider's place. */
const rearMetres = 0.7;

export class Chase {
  constructor() {
    this.heading = NaN;
    this.grade = 0;
    this.speed = 0;
    this.covered = 0;
  }

  /**
   * The view widens and drops as the rider speeds up. It tilts by only a part of the grade, so a climb is seen to rise.
   * @param {{ place: Place, heading: number, grade: number, speed: number }} rider
   * @param {number} seconds Since the last frame.
   * @param {number} aspect
   * @param {(point: number[]) => number | undefined} heightAt
   * @param {number} [covered] The part of the picture, from its foot, that panels hide. The view tips down to keep the rider above it.
   */
  follow({ place, heading, grade, speed }, seconds, aspect, heightAt, covered = 0) {
    if (Number.isNaN(this.heading)) Object.assign(this, { heading, grade, speed, covered });
    this.heading += wrapped(heading - this.heading) * easing(seconds, 3.2);
    this.grade = mix(this.grade, clamp(grade, -0.25, 0.25), easing(seconds, 2));
    this.speed = mix(this.speed, speed, easing(seconds, 1.2));
    const rush = ramp(3, 17, this.speed);
    const back = mix(7.8, 6.2, rush);
    const behind = moved(place, this.heading, -back);
    const height = Math.max(place[2] + mix(3.2, 2.7, rush) - this.grade * back * 0.6, Math.min(heightAt(behind) ?? -Infinity, place[2] + 4) + 1.3);
    const target = [...moved(place, this.heading, 12), place[2] + mix(1.7, 0.7, ramp(1.75, 2.2, aspect)) + this.grade * 12 * 0.55];
    // An upright phone needs a taller view to see the sides of the street, and a very wide screen a lower one.
    const up = mix(0.5, 0.66, rush) * clamp(1.25 / Math.sqrt(aspect), 0.9, 1.5);
    this.covered = mix(this.covered, covered, easing(seconds, 4));
    if (this.covered > 0.01) {
      const toWheel = Math.atan2(height - place[2] + this.grade * rearMetres, back - rearMetres);
      target[2] = Math.min(target[2], height - (back + 12) * Math.tan(toWheel - Math.atan(up * (1 - 2 * this.covered))));
    }
    return new Eye([...behind, height], target, up, aspect);
  }
}

/**
 * The matrix that turns a model, whose y is ahead, to a heading, up a grade and into a lean to the right.
 * @param {number} heading
 * @param {number} grade
 * @param {number} lean
 */
export function attitude(heading, grade, lean, scale = 1) {
  const ahead = unit([Math.sin(heading), Math.cos(heading), grade]);
  const level = [Math.cos(heading), -Math.sin(heading), 0];
  const up = cross(level, ahead).map((value, axis) => value * Math.cos(lean) + level[axis] * Math.sin(lean));
  return [...cross(ahead, up), ...ahead, ...up].map((value) => value * scale);
}
