// What a chart shows, and where each value falls in it.

import { isKnown } from "./format.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {string} color A token, like `--power`.
 * @property {ArrayLike<number | null | undefined>} y Unknown values leave a gap.
 * @property {ArrayLike<number>} [x] Rising. Absent: the chart's `x`.
 * @property {"line" | "steps" | "area" | "bars" | "dots" | "columns"} [kind] `steps` holds each value until the next.
 *   `columns` fills the space under the values, in the colours of `colorAt`.
 * @property {(value: number, index: number) => string} [colorAt]
 * @property {ArrayLike<number>} [base] What each bar stands on, for a stack.
 * @property {number} [width] Of a line, in pixels.
 * @property {boolean} [dashed]
 * @property {boolean} [right] Whether it is scaled by a second axis, on the right.
 * @property {(value: number) => string} [format] For the legend.
 *
 * @typedef {{ from: number, to: number, color?: string, label?: string }} Band
 *
 * @typedef {object} ChartData
 * @property {Series[]} series
 * @property {ArrayLike<number>} [x] Rising. Absent: 0, 1, 2 and so on.
 * @property {[number, number]} [xRange] Absent: all of the data.
 * @property {[number, number]} [yRange] Absent: all of the data that is in view.
 * @property {boolean} [logX]
 * @property {number[] | "time"} [xTicks] `time` puts them at round numbers of seconds.
 * @property {(x: number) => string} [formatX]
 * @property {(x: number) => string} [formatTick] For the x axis, where that differs from `formatX`.
 * @property {(y: number) => string} [formatY]
 * @property {number} [yStep] The least spacing of the y axis's ticks. Absent: 1.
 * @property {boolean} [fromZero] Whether the y axes include 0. They do unless this is false.
 * @property {Band[]} [bands] Shaded stretches of x.
 * @property {Band[]} [yBands] Shaded stretches of y, which take the place of the grid.
 * @property {{ y: number, label: string }} [level] A dashed line across the chart.
 *
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {{ ticks: number[], at: (value: number) => number }} Scale
 */

const timeSteps = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200];

/**
 * Round values from low to high, about `count` of them.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number[]} [steps] The spacings to try first.
 */
export function roundTicks(low, high, count, steps = []) {
  const rough = (high - low) / Math.max(count, 1);
  if (!(rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const choices = [...steps, power, 2 * power, 5 * power];
  const step = choices.find((choice) => choice >= rough) ?? 10 * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** @type {(data: ChartData, series: Series, index: number) => number} */
export const xOf = (data, series, index) => (series.x ?? data.x)?.[index] ?? index;

/**
 * The index of the value that stands for this x.
 * @type {(data: ChartData, series: Series, x: number) => number}
 */
export function indexAt(data, series, x) {
  let [low, high] = [0, series.y.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const next = xOf(data, series, middle + 1);
    if (x >= (series.kind === "steps" ? next : (xOf(data, series, middle) + next) / 2)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {ChartData} data */
export function xExtent(data) {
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
 * @param {boolean} isRight
 */
export function yExtent(data, isRight) {
  if (data.yRange && !isRight) return data.yRange;
  const [from, to] = xExtent(data);
  let [low, high] = data.fromZero === false ? [Infinity, -Infinity] : [0, 0];
  for (const series of data.series.filter((each) => Boolean(each.right) === isRight)) {
    for (let index = 0; index < series.y.length; index += 1) {
      const [x, y] = [xOf(data, series, index), (series.y[index] ?? NaN) + (series.base?.[index] ?? 0)];
      if (isKnown(y) && x >= from && x <= to) [low, high] = [Math.min(low, y), Math.max(high, y)];
    }
  }
  if (low > high) [low, high] = [0, 1];
  const margin = (high - low) * 0.06 || (data.yStep ?? 1);
  return [low === 0 ? 0 : low - margin, high + margin];
}

/**
 * @param {ChartData} data
 * @param {Box} box
 */
export function xScale(data, box) {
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
 * @param {boolean} isRight
 * @param {Box} box
 * @returns {Scale}
 */
export function yScale(data, isRight, box) {
  const [low, high] = yExtent(data, isRight);
  return {
    ticks: roundTicks(low, high, (box.bottom - box.top) / 28, [data.yStep ?? 1]),
    at: (y) => box.bottom - ((y - low) / (high - low)) * (box.bottom - box.top),
  };
}
