// A canvas that is drawn again and again while the rider moves.

import { h } from "../lib/dom.js";

/** @typedef {{ width: number, height: number, seconds: number, time: number, isSmall: boolean }} Frame */

/** A small computer by the bike has better things to do than draw faster than this. */
const [frameMilliseconds, smallFrameMilliseconds] = [28, 90];
/** A map in a corner is drawn as if it had this width, and scaled to fit. */
const smallWidth = 340;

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
    // An opaque canvas over the rider's view makes Chromium's software compositor leave a hole in that view.
    const context = canvas.getContext("2d");
    const ratio = Math.min(2, devicePixelRatio);
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    const isResized = canvas.width !== size.width || canvas.height !== size.height;
    const isSmall = height < innerHeight / 2;
    if (!context || !width || !height || (now - last < (isSmall ? smallFrameMilliseconds : frameMilliseconds) && !isResized)) return;
    if (isResized) Object.assign(canvas, size);
    const zoom = isSmall ? width / smallWidth : 1;
    context.setTransform(ratio * zoom, 0, 0, ratio * zoom, 0, 0);
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    draw(context, { width: width / zoom, height: height / zoom, seconds: Math.min(1, (now - last) / 1000), time: now / 1000, isSmall });
    last = now;
  }

  requestAnimationFrame(paint);
  return canvas;
}
