// A chart of lines, areas and bars over one x axis, with a legend that reads values under the pointer.

import { color, createCanvas, traceLine } from "./canvas.js";
import { fill, h } from "./dom.js";
import { formatNumber, isKnown } from "./format.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {string} color A token, like `--power`.
 * @property {ArrayLike<number | null | undefined>} y Unknown values leave a gap.
 * @property {ArrayLike<number>} [x] Rising. Absent: the chart's `x`.
 * @property {"line" | "area" | "bars" | "dots"} [kind]
 * @property {boolean} [dashed]
 * @property {boolean} [right] Whether it is scaled by a second axis, on the right.
 * @property {(value: number) => string} [format] For the legend.
 *
 * @typedef {object} ChartData
 * @property {Series[]} series
 * @property {ArrayLike<number>} [x] Rising. Absent: 0, 1, 2 and so on.
 * @property {[number, number]} [xRange] Absent: all of the data.
 * @property {boolean} [logX]
 * @property {number[] | "time"} [xTicks] `time` puts them at round numbers of seconds.
 * @property {(x: number) => string} [formatX]
 * @property {(y: number) => string} [formatY]
 * @property {boolean} [fromZero] Whether the y axes include 0. They do unless this is false.
 * @property {{ from: number, to: number, color?: string }[]} [bands] Shaded stretches of x.
 */

const timeSteps = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200];

/**
 * Round values from low to high, about `count` of them.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number[]} [steps] The spacings to choose from.
 */
function roundTicks(low, high, count, steps = []) {
  const rough = (high - low) / Math.max(count, 1);
  if (!(rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const choices = [...steps, power, 2 * power, 5 * power];
  const step = choices.find((choice) => choice >= rough) ?? 10 * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/**
 * @param {ChartData} initial
 * @param {{ label: string, signal: AbortSignal, height?: number,
 *   onSelect?: (from: number, to: number) => void }} options
 *   With `onSelect`, dragging across the chart picks a stretch of x.
 */
export function createChart(initial, { label, signal, height = 220, onSelect }) {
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
    for (const band of bands) {
      context.globalAlpha = 0.16;
      context.fillStyle = color(band.color ?? "--muted");
      context.fillRect(
        x.at(band.from),
        box.top,
        x.at(band.to) - x.at(band.from),
        box.bottom - box.top,
      );
    }
    for (const series of data.series) {
      const y = series.right ? right : left;
      const floor = Math.min(y.at(0), box.bottom);
      drawSeries(context, series, (index) => x.at(xOf(data, series, index)), y.at, floor);
    }
    context.globalAlpha = 1;
    context.fillStyle = color("--muted");
    if (isKnown(pointerX)) context.fillRect(x.at(pointerX), box.top, 1, box.bottom - box.top);
  }

  function refresh() {
    const at = pointerX;
    const entries = data.series.map((series) => {
      const value = isKnown(at) ? series.y[nearest(data, series, at)] : undefined;
      const text = isKnown(value) && (series.format ?? data.formatY ?? formatNumber)(value);
      const style = {
        "--swatch": series.color.startsWith("--") ? `var(${series.color})` : series.color,
      };
      return h("span", { class: "swatch", style }, series.label, text && h("b", null, text));
    });
    const first = data.series.find((series) => series.y.length > 0);
    const where = first && isKnown(at) ? xOf(data, first, nearest(data, first, at)) : undefined;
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
  };
}

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/** @type {(data: ChartData, series: Series, index: number) => number} */
const xOf = (data, series, index) => (series.x ?? data.x)?.[index] ?? index;

/** @type {(data: ChartData, series: Series, x: number) => number} */
function nearest(data, series, x) {
  let [low, high] = [0, series.y.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const border = (xOf(data, series, middle) + xOf(data, series, middle + 1)) / 2;
    if (x > border) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {ChartData} data */
function xExtent(data) {
  if (data.xRange) return data.xRange;
  const ends = data.series.flatMap((series) => {
    const last = series.y.length - 1;
    if (last < 0) return [];
    const [low, high] = [xOf(data, series, 0), xOf(data, series, last)];
    const margin = series.kind === "bars" ? (last ? (high - low) / last : 1) / 2 : 0;
    return [low - margin, high + margin];
  });
  return ends.length ? [Math.min(...ends), Math.max(...ends)] : [1, 2];
}

/**
 * @param {ChartData} data
 * @param {Box} box
 */
function xScale(data, box) {
  const [low, high] = xExtent(data);
  const [bend, unbend] = data.logX ? [Math.log, Math.exp] : [Number, Number];
  const perUnit = (box.right - box.left) / (bend(high) - bend(low) || 1);
  const steps = data.xTicks === "time" ? timeSteps : [];
  const count = (box.right - box.left) / 70;
  return {
    ticks: Array.isArray(data.xTicks) ? data.xTicks : roundTicks(low, high, count, steps),
    at: (/** @type {number} */ x) => box.left + (bend(x) - bend(low)) * perUnit,
    invert: (/** @type {number} */ pixel) => unbend((pixel - box.left) / perUnit + bend(low)),
  };
}

/**
 * @param {ChartData} data
 * @param {boolean} right
 * @param {Box} box
 */
function yScale(data, right, box) {
  const [from, to] = xExtent(data);
  let [low, high] = data.fromZero === false ? [Infinity, -Infinity] : [0, 0];
  for (const series of data.series.filter((each) => Boolean(each.right) === right)) {
    for (let index = 0; index < series.y.length; index += 1) {
      const [x, y] = [xOf(data, series, index), series.y[index]];
      if (isKnown(y) && x >= from && x <= to) [low, high] = [Math.min(low, y), Math.max(high, y)];
    }
  }
  if (low > high) [low, high] = [0, 1];
  const margin = (high - low) * 0.06 || 1;
  [low, high] = [low === 0 ? 0 : low - margin, high + margin];
  return {
    ticks: roundTicks(low, high, (box.bottom - box.top) / 36, [1]),
    at: (/** @type {number} */ y) =>
      box.bottom - ((y - low) / (high - low)) * (box.bottom - box.top),
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ChartData} data
 * @param {Box} box
 * @param {ReturnType<typeof xScale>} x
 * @param {ReturnType<typeof yScale>} left
 * @param {ReturnType<typeof yScale>} [right]
 */
function drawAxes(context, data, box, x, left, right) {
  context.fillStyle = color("--line");
  for (const tick of left.ticks) {
    context.fillRect(box.left, Math.round(left.at(tick)), box.right - box.left, 1);
  }
  context.fillStyle = color("--muted");
  context.textBaseline = "middle";
  context.textAlign = "right";
  for (const tick of left.ticks) {
    context.fillText(
      (data.formatY ?? formatNumber)(tick),
      box.left - 6,
      left.at(tick),
      box.left - 6,
    );
  }
  context.textAlign = "left";
  right?.ticks.forEach((tick) =>
    context.fillText(formatNumber(tick), box.right + 6, right.at(tick)),
  );
  let freeFrom = 0;
  for (const tick of x.ticks.filter(
    (each) => x.at(each) >= box.left - 1 && x.at(each) <= box.right + 1,
  )) {
    const text = (data.formatX ?? formatNumber)(tick);
    const { width } = context.measureText(text);
    const start = Math.min(x.at(tick) - width / 2, box.right + 8 - width);
    if (start < freeFrom) continue;
    context.fillText(text, start, box.bottom + 13);
    freeFrom = start + width + 10;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Series} series
 * @param {(index: number) => number} x
 * @param {(value: number) => number} scale
 * @param {number} floor
 */
function drawSeries(context, series, x, scale, floor) {
  const count = series.y.length;
  const y = (/** @type {number} */ index) => scale(series.y[index] ?? NaN);
  context.fillStyle = context.strokeStyle = color(series.color);
  context.globalAlpha = series.kind === "area" ? 0.2 : 1;
  context.beginPath();
  if (series.kind === "area") traceLine(context, count, x, y, floor);
  const barWidth = Math.min(Math.max(count > 1 ? (x(1) - x(0)) * 0.72 : 40, 1), 40);
  const isMarks = series.kind === "bars" || series.kind === "dots";
  for (let index = 0; isMarks && index < count; index += 1) {
    if (series.kind === "bars") {
      context.rect(x(index) - barWidth / 2, y(index), barWidth, floor - y(index));
    } else {
      context.moveTo(x(index), y(index));
      context.arc(x(index), y(index), 3.5, 0, 2 * Math.PI);
    }
  }
  context.fill();
  if (isMarks) return;
  context.globalAlpha = 1;
  context.lineWidth = 1.75;
  context.lineJoin = "round";
  context.setLineDash(series.dashed ? [5, 4] : []);
  context.beginPath();
  traceLine(context, count, x, y);
  context.stroke();
}
