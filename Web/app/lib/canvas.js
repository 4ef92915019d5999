// A canvas that stays sharp, and draws itself again when its size or the colour scheme changes.

import { h } from "./dom.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} */
const colors = new Map();
darkScheme.addEventListener("change", () => colors.clear());

/**
 * A design token's present value, for a canvas. Any other colour is returned as it is.
 * @param {string} name Like `--text`.
 */
export function color(name) {
  if (!name.startsWith("--")) return name;
  const value =
    colors.get(name) || getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  colors.set(name, value);
  return value;
}

/** The page's typeface, for `context.font`. */
export function font(size = 12, weight = 500) {
  return `${weight} ${size}px ${color("--font")}`;
}

/**
 * The element fills its parent's width. Give it a height, or a class that has one.
 * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} draw
 *   Gets a clear canvas, measured in CSS pixels.
 * @param {{ label: string, signal: AbortSignal, height?: number, class?: string }} options
 */
export function createCanvas(draw, { label, signal, height, class: extra = "" }) {
  const canvas = h("canvas", { role: "img", "aria-label": label });
  const style = height ? { height: `${height}px` } : {};
  const element = h("div", { class: `canvas ${extra}`, style }, canvas);
  let frame = 0;

  function paint() {
    frame = 0;
    const { clientWidth, clientHeight } = element;
    const context = canvas.getContext("2d");
    if (!context || !clientWidth || !clientHeight) return;
    canvas.width = Math.round(clientWidth * devicePixelRatio);
    canvas.height = Math.round(clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = font();
    draw(context, clientWidth, clientHeight);
  }

  /** Draws at the next frame, once however often it is called. */
  function redraw() {
    frame = frame || requestAnimationFrame(paint);
  }

  const observer = new ResizeObserver(paint);
  observer.observe(element);
  darkScheme.addEventListener("change", redraw, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  return { element, redraw };
}

/**
 * Adds a line through the points to the current path. An unknown y leaves a gap, and points that
 * share a pixel column are averaged, so a day's samples cost no more to stroke than a minute's.
 * @param {CanvasRenderingContext2D} context
 * @param {number} count
 * @param {(index: number) => number} x In pixels, rising.
 * @param {(index: number) => number} y In pixels, or NaN.
 * @param {number} [floor] If given, each stretch is closed down to this y, for filling.
 */
export function traceLine(context, count, x, y, floor) {
  /** @type {number | undefined} */
  let lastX;
  const endStretch = () => {
    if (lastX !== undefined && floor !== undefined) context.lineTo(lastX, floor);
    lastX = undefined;
  };
  for (let index = 0; index < count; ) {
    const left = x(index);
    let [sum, known] = [0, 0];
    do {
      const value = y(index);
      if (!Number.isNaN(value)) [sum, known] = [sum + value, known + 1];
      index += 1;
    } while (index < count && x(index) < left + 1);
    if (known === 0) {
      endStretch();
      continue;
    }
    if (lastX === undefined) context.moveTo(left, floor ?? sum / known);
    context.lineTo(left, sum / known);
    lastX = left;
  }
  endStretch();
}
