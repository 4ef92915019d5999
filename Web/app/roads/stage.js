// A canvas that is drawn again and again while the rider moves.

import { h } from "../lib/dom.js";

/** @typedef {{ width: number, height: number, seconds: number, time: number }} Frame */

/** A small computer by the bike has better things to do than draw faster than this. */
const frameMilliseconds = 28;

/**
 * @param {(context: CanvasRenderingContext2D, frame: Frame) => void} draw
 * @param {string} label
 * @param {AbortSignal} signal
 */
export function createStage(draw, label, signal) {
  const canvas = h("canvas", { class: "road-map", role: "img", "aria-label": label });
  let last = 0;

  /** @param {number} now */
  function paint(now) {
    if (signal.aborted) return;
    requestAnimationFrame(paint);
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = canvas.getContext("2d", { alpha: false });
    const ratio = Math.min(2, devicePixelRatio);
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    const isResized = canvas.width !== size.width || canvas.height !== size.height;
    if (!context || !width || !height || (now - last < frameMilliseconds && !isResized)) return;
    if (isResized) Object.assign(canvas, size);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    draw(context, { width, height, seconds: Math.min(1, (now - last) / 1000), time: now / 1000 });
    last = now;
  }

  requestAnimationFrame(paint);
  return canvas;
}

/** Turns a distance that is reported a few times a second into one that moves in every frame. */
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
  report(metres, isMoving) {
    if (!isMoving) this.rate = 0;
    if (metres === this.reported) return;
    const now = performance.now() / 1000;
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
