// Follows the rider, heading up, and looks down at a slant so that buildings have walls.

import { distance } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

const tilt = 0.74;

export class Camera {
  constructor() {
    /** @type {Point} */
    this.target = [Infinity, Infinity];
    this.heading = 0;
    /** Pixels to a metre. */
    this.scale = 1;
    this.width = 0;
    this.height = 0;
    this.covered = 0;
    this.matrix = [1, 0, 0, 1, 0, 0];
  }

  /**
   * @param {Point} target
   * @param {number} heading It turns toward this smoothly, unless the target has jumped.
   * @param {import("./stage.js").Frame} frame
   * @param {number} metresAhead How far to see, up to the top of the picture.
   * @param {number} [covered] The part of the picture, from its foot, that the target must stay above.
   */
  follow(target, heading, { width, height, seconds, isSmall }, metresAhead, covered = 0) {
    const turn = Math.atan2(Math.sin(heading - this.heading), Math.cos(heading - this.heading));
    this.heading += turn * (distance(this.target, target) > 100 ? 1 : 1 - Math.exp(-seconds * 2.6));
    this.covered += (covered - this.covered) * (1 - Math.exp(-seconds * 4));
    const usual = Math.min(height * 0.72, isSmall ? height : height - 112);
    const [x, y] = [width / 2, isSmall ? usual : Math.min(usual, height * (1 - this.covered) - 36)];
    Object.assign(this, { target, width, height, scale: Math.max(isSmall ? 0.9 : 1.1, usual / tilt / metresAhead, width / 700) });
    const [sin, cos] = [Math.sin(this.heading) * this.scale, Math.cos(this.heading) * this.scale];
    const [a, b, c, d] = [cos, -sin * tilt, -sin, -cos * tilt];
    this.matrix = [a, b, c, d, x - a * target[0] - c * target[1], y - b * target[0] - d * target[1]];
  }

  /** How far from the target the picture's corners are, at most, in metres. */
  get reach() {
    return Math.hypot(this.width / 2, (this.height * 0.72) / tilt) / this.scale;
  }

  /**
   * From the map to pixels.
   * @param {Point} point
   * @returns {Point}
   */
  project([x, y]) {
    const [a, b, c, d, e, f] = this.matrix;
    return [a * x + c * y + e, b * x + d * y + f];
  }

  /**
   * Whether anything within `metres` of a point can be in the picture.
   * @param {Point} point
   * @param {number} metres
   */
  sees(point, metres) {
    const [x, y] = this.project(point);
    const margin = metres * this.scale;
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /**
   * Runs drawing whose coordinates and line widths are metres on the ground.
   * @param {CanvasRenderingContext2D} context
   * @param {() => void} draw
   */
  onGround(context, draw) {
    const [a, b, c, d, e, f] = this.matrix;
    context.save();
    context.transform(a, b, c, d, e, f);
    draw();
    context.restore();
  }
}
