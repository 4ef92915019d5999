// Places are reported a few times a second. These make a rider move in every frame.

import { along, bearing, between, distance, moved } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{ time: number, seconds: number }} Frame */
/** @typedef {{ point: Point, heading: number, metres: number, speed: number }} Pose */
/**
 * @template Report
 * @typedef {{ report: (report: Report, isMoving: boolean) => void, advance: (frame: Frame) => Pose }} Motion
 */

/** A distance that grows smoothly. */
export class Glide {
  constructor() {
    this.reported = NaN;
    this.reportedAt = 0;
    this.rate = 0;
    this.shown = 0;
  }

  /**
   * @param {number} metres
   * @param {boolean} isMoving
   */
  report(metres, isMoving, now = performance.now() / 1000) {
    if (!isMoving) this.rate = 0;
    if (metres === this.reported) return;
    const seconds = now - this.reportedAt;
    if (Number.isNaN(this.reported) || seconds > 3) this.shown = metres;
    else if (isMoving) this.rate += ((metres - this.reported) / Math.max(0.05, seconds) - this.rate) * Math.min(1, seconds * 2);
    Object.assign(this, { reported: metres, reportedAt: now });
  }

  /** @param {Frame} frame */
  advance({ time, seconds }) {
    // When reports stop, the rider runs on only for a moment.
    const age = Math.max(0, time - this.reportedAt);
    if (age < 1) this.shown += this.rate * seconds;
    const expected = this.reported + this.rate * Math.min(age, 1);
    this.shown += (expected - this.shown) * Math.min(1, seconds * 3);
    return this.shown;
  }
}

/** A rider whose reports are distances along a route. */
export class RouteMotion {
  /**
   * @param {(metres: number) => Point} placeAt
   * @param {number} length
   */
  constructor(placeAt, length) {
    this.placeAt = placeAt;
    this.length = length;
    this.glide = new Glide();
  }

  /** @type {Motion<number>["report"]} */
  report(metres, isMoving) {
    this.glide.report(metres, isMoving);
  }

  /** @param {Frame} frame */
  advance(frame) {
    const metres = Math.min(this.length, this.glide.advance(frame));
    const heading = bearing(this.placeAt(metres - 2), this.placeAt(metres + 4));
    return { point: this.placeAt(metres).slice(0, 2), heading, metres, speed: this.glide.rate };
  }
}

/** @typedef {{ point_m: Point, heading_deg: number, ahead_m?: Point[], odometer_m?: number }} StreetReport */

/** A rider in a city. One whose report has no way ahead is taken to go straight on. */
export class StreetMotion {
  constructor() {
    this.glide = new Glide();
    this.odometer = 0;
    this.heading = 0;
    /** @type {Point[]} */
    this.ahead = [];
    /** @type {Point | undefined} */
    this.point = undefined;
  }

  /** @type {Motion<StreetReport>["report"]} */
  report({ point_m: point, heading_deg: degrees, ahead_m: ahead, odometer_m: odometer }, isMoving) {
    this.odometer = odometer ?? this.odometer + distance(this.ahead[0] ?? point, point);
    this.heading = (degrees * Math.PI) / 180;
    this.ahead = ahead ?? [point, moved(point, this.heading, 40)];
    this.glide.report(this.odometer, isMoving);
  }

  /** @param {Frame} frame */
  advance(frame) {
    const metres = this.glide.advance(frame);
    const lead = metres - this.odometer;
    const place = lead < 0 ? moved(this.ahead[0], this.heading, lead) : along(this.ahead, lead);
    const next = along(this.ahead, Math.max(0, lead) + 5);
    // A new turn can move the line under a rider who is drawn a little ahead, so jumps are eased.
    this.point = this.point && distance(this.point, place) < 60 ? between(this.point, place, Math.min(1, frame.seconds * 8)) : place;
    return { point: this.point, heading: distance(place, next) > 1 ? bearing(this.point, next) : this.heading, metres, speed: this.glide.rate };
  }
}
