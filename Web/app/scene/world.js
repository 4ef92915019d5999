// Keeps the squares around the rider built, the nearest first, and lets the others go.

import { distance } from "../roads/geometry.js";
import { valueAt } from "./grid.js";
import { side } from "./land/land.js";
import { nearest } from "./lines.js";

/** @typedef {import("./builder.js").Order} Order */
/** @typedef {import("./draw/renderer.js").Shape} Shape */
/** @typedef {import("../roads/geometry.js").Point} Point */
/**
 * @typedef {Pick<import("./build/chunk.js").Chunk, "heights" | "tunnelLines" | "roads" | "shops" | "hasRepeats">
 *   & { order: Order, centre: Point, ground: Shape, solids: Shape, tunnels: Shape }} Square
 */

/** Squares whose middles are within this distance are built. */
const sight = 590;
/** A near square that a route crosses twice is built again after this far, for the pass that the rider is on. */
const repeatMetres = 150;

/**
 * The columns and rows of the squares in sight of a point, the nearest first.
 * @param {Point} point
 */
export function squaresNear(point) {
  const [column, row] = point.map((metres) => Math.floor(metres / side));
  const away = (/** @type {number[]} */ square) => distance(point, square.map((number) => (number + 0.5) * side));
  const squares = Array.from({ length: 25 }, (_, index) => [column - 2 + (index % 5), row - 2 + Math.floor(index / 5)]);
  return squares.filter((square) => away(square) < sight).sort((a, b) => away(a) - away(b));
}

export class World {
  /**
   * @param {import("./builder.js").Source} source
   * @param {import("./draw/renderer.js").Renderer} renderer
   * @param {() => void} onFailure
   * @param {AbortSignal} signal
   */
  constructor(source, renderer, onFailure, signal) {
    this.renderer = renderer;
    /** @type {Map<string, Square>} */
    this.squares = new Map();
    /** @type {{ order: Order, shape: Shape } | undefined} */
    this.horizon = undefined;
    this.isBuilding = false;
    /** Rises with each thing that is built. */
    this.version = 0;
    this.focus = { point: [0, 0], metres: 0 };
    this.worker = new Worker("scene/builder.js", { type: "module" });
    this.worker.postMessage(source);
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = onFailure;
    signal.addEventListener("abort", () => this.worker.terminate());
  }

  /**
   * @param {Point} point
   * @param {number} metres How far the rider has come.
   */
  follow([x, y], metres) {
    this.focus = { point: [x, y], metres };
    if (!this.isBuilding) this.orderNext();
  }

  orderNext() {
    const { point, metres } = this.focus;
    const wanted = squaresNear(point);
    const missing = wanted.findIndex((place, order) => {
      const square = this.squares.get(place.join());
      return !square || (square.hasRepeats && order < 6 && Math.abs(square.order.metres - metres) > repeatMetres);
    });
    const isHorizonDue = missing !== 0 && [this.horizon?.order.column, this.horizon?.order.row].join() !== wanted[0].join();
    const [column, row] = isHorizonDue ? wanted[0] : wanted[missing] ?? [];
    this.isBuilding = column !== undefined;
    if (this.isBuilding) this.worker.postMessage({ kind: isHorizonDue ? "horizon" : "chunk", column, row, metres });
  }

  /** @param {import("./builder.js").Delivery} delivery */
  receive({ order, chunk, horizon }) {
    const { renderer } = this;
    // The ride screen tells of a lost connection.
    if (!chunk && !horizon) return void setTimeout(() => this.orderNext(), 3000);
    if (horizon) {
      if (this.horizon) renderer.release(this.horizon.shape);
      this.horizon = { order, shape: renderer.shape(horizon) };
    }
    if (chunk) {
      const key = `${order.column},${order.row}`;
      for (const [other, square] of this.squares) {
        if (other !== key && distance(square.centre, this.focus.point) < sight + 100) continue;
        renderer.release(square.ground, square.solids, square.tunnels);
        this.squares.delete(other);
      }
      const { ground, cover, solids, tunnels, ...facts } = chunk;
      const shapes = { ground: renderer.shape(ground, cover), solids: renderer.shape(solids), tunnels: renderer.shape(tunnels) };
      this.squares.set(key, { ...facts, ...shapes, order, centre: [(order.column + 0.5) * side, (order.row + 0.5) * side] });
    }
    this.version += 1;
    this.orderNext();
  }

  /** @param {Point} point */
  squareAt([x, y]) {
    return this.squares.get(`${Math.floor(x / side)},${Math.floor(y / side)}`);
  }

  /**
   * The height of what a wheel would stand on, if that square is built.
   * @param {Point} point
   * @param {boolean} [isInTunnel]
   */
  height(point, isInTunnel) {
    const square = this.squareAt(point);
    const floor = square && isInTunnel ? nearest(square.tunnelLines, point) : undefined;
    return floor && floor.metres < 6 ? floor.place[2] : square && valueAt(square.heights, point[0], point[1]);
  }
}
