// A few cars on the roads near the rider. They are scenery, and keep out of the rider's way.

import { along, bearing, distance, lengthOf, moved } from "../roads/geometry.js";
import { easing, luck, mix, pick, ramp, wrapped } from "./numbers.js";

/** @typedef {import("../roads/geometry.js").Point} Point */
/** @typedef {import("./land/land.js").Road} Road */
/** @typedef {{ line: Point[], length: number, metres: number, heading: number, offset: number, point: Point, chance: number, size: number }} Car */

/** Cars appear between these distances from the rider, and go beyond the second. */
const [closest, farthest] = [45, 190];
const laneOffset = 1.9;

/**
 * The ways that a road can be driven.
 * @param {Road} road
 */
const waysOf = ({ line, isOneWay }) => (isOneWay ? [line] : [line, [...line].reverse()]);

export class Traffic {
  /** @param {number} count */
  constructor(count) {
    this.count = count;
    /** @type {Car[]} */
    this.cars = [];
    this.draws = 0;
  }

  chance() {
    this.draws += 1;
    return luck(this.draws, 0);
  }

  /**
   * @param {{ place: Point, heading: number }} rider
   * @param {number} seconds
   * @param {(point: Point) => Road[]} roadsAt
   */
  advance(rider, seconds, roadsAt) {
    this.cars = this.cars.filter((car) => this.drive(car, rider, seconds, roadsAt) && distance(car.point, rider.place) < farthest);
    if (this.cars.length >= this.count) return;
    const road = pick(roadsAt(moved(rider.place, rider.heading, 100)), this.chance());
    if (!road) return;
    const line = pick(waysOf(road), this.chance());
    const length = lengthOf(line);
    const metres = length * this.chance();
    const point = along(line, metres);
    const away = distance(point, rider.place);
    if (away < closest || away > farthest || this.cars.some((car) => distance(car.point, point) < 30)) return;
    this.cars.push({ line, length, metres, point, heading: bearing(point, along(line, metres + 1)), offset: laneOffset, chance: this.chance(), size: 0.01 });
  }

  /**
   * Returns whether the car is still there. With no road to go on by, it shrinks away.
   * @param {Car} car
   * @param {{ place: Point, heading: number }} rider
   * @param {number} seconds
   * @param {(point: Point) => Road[]} roadsAt
   */
  drive(car, rider, seconds, roadsAt) {
    car.metres += seconds * 9;
    if (car.metres > car.length) {
      const [before, end] = car.line.slice(-2);
      const next = pick(roadsAt(end).flatMap(waysOf).filter((line) => distance(line[0], end) < 0.5 && distance(line[1], before) > 0.5), this.chance());
      if (next) Object.assign(car, { line: next, metres: car.metres - car.length, length: lengthOf(next) });
    }
    car.size = Math.min(1, car.size + seconds * (car.metres > car.length ? -4 : 2));
    const middle = along(car.line, car.metres);
    car.heading += wrapped(bearing(along(car.line, Math.min(car.metres, car.length) - 3), along(car.line, car.metres + 3)) - car.heading) * easing(seconds, 7);
    const isWithRider = Math.cos(car.heading - rider.heading) > 0;
    const passing = isWithRider ? ramp(34, 18, distance(middle, rider.place)) : 0;
    car.offset = mix(car.offset, mix(laneOffset, -laneOffset, passing), easing(seconds, 4));
    car.point = moved(middle, car.heading + Math.PI / 2, car.offset);
    return car.size > 0 && distance(car.point, rider.place) > 1.6;
  }
}
