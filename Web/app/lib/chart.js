// A chart of lines, areas and bars over one x axis, with a legend that reads values under the pointer.

import { color, createCanvas } from "./canvas.js";
import { drawAxes, drawBand, drawLevel, drawSeries } from "./chart-drawing.js";
import { indexAt, xExtent, xOf, xScale, yScale } from "./chart-scales.js";
import { fill, h } from "./dom.js";
import { formatNumber, isKnown } from "./format.js";

/** @typedef {import("./chart-scales.js").ChartData} ChartData */
/** @typedef {import("./chart-scales.js").Series} Series */

/**
 * @param {ChartData} initial
 * @param {{ label: string, signal: AbortSignal, height?: number,
 *   onSelect?: (from: number, to: number) => void, onPoint?: (x: number | undefined) => void }} options
 *   With `onSelect`, dragging across the chart picks a stretch of x. `onPoint` follows the pointer.
 */
export function createChart(initial, { label, signal, height = 220, onSelect, onPoint }) {
  let data = initial;
  /** @type {number | undefined} */
  let pointerX;
  /** @type {number | undefined} */
  let dragStartX;
  /** @type {(pixel: number) => number} */
  let xAt = (pixel) => pixel;

  const legend = h("div", { class: "legend" });
  const canvas = createCanvas(draw, { label, signal, height });

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} fullHeight
   */
  function draw(context, width, fullHeight) {
    const hasRight = data.series.some((series) => series.right);
    const box = { left: 40, right: width - (hasRight ? 36 : 8), top: 8, bottom: fullHeight - 22 };
    const x = xScale(data, box);
    const [left, right] = [yScale(data, false, box), yScale(data, true, box)];
    xAt = x.invert;
    drawAxes(context, data, box, x, left, hasRight ? right : undefined);
    context.beginPath();
    context.rect(box.left, 0, box.right - box.left, box.bottom + 1);
    context.clip();
    const bands = [...(data.bands ?? [])];
    if (isKnown(dragStartX) && isKnown(pointerX)) bands.push({ from: dragStartX, to: pointerX });
    for (const band of bands) drawBand(context, band, { ...box, left: x.at(band.from), right: x.at(band.to) });
    const inBox = (/** @type {number} */ y) => Math.min(Math.max(left.at(y), box.top), box.bottom);
    for (const band of data.yBands ?? []) drawBand(context, band, { ...box, top: inBox(band.to), bottom: inBox(band.from) });
    for (const series of data.series) {
      const y = series.right ? right : left;
      const floor = y.at(0) < box.top ? box.bottom : Math.min(y.at(0), box.bottom);
      drawSeries(context, series, (index) => x.at(xOf(data, series, index)), y.at, floor);
    }
    if (data.level && left.at(data.level.y) > box.top + 8) drawLevel(context, data.level.label, left.at(data.level.y), box);
    context.globalAlpha = 1;
    context.fillStyle = color("--muted");
    if (isKnown(pointerX)) context.fillRect(x.at(pointerX), box.top, 1, box.bottom - box.top);
  }

  function refresh() {
    const at = pointerX;
    const entries = data.series.map((series) => {
      const value = isKnown(at) ? series.y[indexAt(data, series, at)] : undefined;
      const text = isKnown(value) && (series.format ?? data.formatY ?? formatNumber)(value);
      const style = {
        "--swatch": series.color.startsWith("--") ? `var(${series.color})` : series.color,
      };
      return h("span", { class: "swatch", style }, series.label, text && h("b", null, text));
    });
    const first = data.series.find((series) => series.y.length > 0);
    const where = first && isKnown(at) ? xOf(data, first, indexAt(data, first, at)) : undefined;
    fill(legend, entries, isKnown(where) && h("b", null, (data.formatX ?? formatNumber)(where)));
    canvas.redraw();
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const [low, high] = xExtent(data);
    const isOver = event.type !== "pointerleave" && event.type !== "pointercancel";
    const pixel = event.clientX - canvas.element.getBoundingClientRect().left;
    pointerX = isOver ? Math.min(Math.max(xAt(pixel), low), high) : undefined;
    if (event.type === "pointerup" && isKnown(dragStartX) && isKnown(pointerX)) {
      const [from, to] = [Math.min(dragStartX, pointerX), Math.max(dragStartX, pointerX)];
      if (to - from > (high - low) / 100) onSelect?.(from, to);
    }
    if (event.type !== "pointermove") dragStartX = undefined;
    if (event.type === "pointerdown" && onSelect) {
      dragStartX = pointerX;
      canvas.element.setPointerCapture(event.pointerId);
    }
    refresh();
    onPoint?.(pointerX);
  }

  for (const type of ["down", "move", "up", "leave", "cancel"]) {
    canvas.element.addEventListener(`pointer${type}`, /** @type {EventListener} */ (follow));
  }
  refresh();
  return {
    element: h("div", { class: "chart" }, legend, canvas.element),
    /** @param {ChartData} next */
    update(next) {
      data = next;
      refresh();
    },
    /** @param {number | undefined} x Reads the values there, as if the pointer were over it. */
    pointAt(x) {
      if (x === pointerX) return;
      pointerX = x;
      refresh();
    },
  };
}
