// Values by date, with a trend and its uncertainty. It is a drawing and no canvas, so that it prints well.

import { dayNumber, formatDay } from "../lib/days.js";
import { h, svg } from "../lib/dom.js";

/**
 * @param {Api.TrendPoint[]} days Oldest first, and at least one.
 * @param {{ label: string, unit: string, leastRange: number }} options The least range keeps small changes looking small.
 */
export function dayChart(days, { label, unit, leastRange }) {
  const line = days.flatMap(({ day, line: at }) => (at ? [{ day, ...at }] : []));
  const values = [...days.map(({ value }) => value), ...line.flatMap(({ value, margin }) => [value - margin, value + margin])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const reach = Math.ceil(Math.max(leastRange, (most - least) * 1.1) / 2 + 0.5);
  const middle = Math.round((least + most) / 2);
  const [first, last] = [days[0].day, days[days.length - 1].day];
  const span = dayNumber(last) - dayNumber(first);
  const x = (/** @type {string} */ day) => (span ? 2 + (96 * (dayNumber(day) - dayNumber(first))) / span : 50);
  const y = (/** @type {number} */ value) => 50 - (50 * (value - middle)) / reach;
  const edge = (/** @type {number} */ side) => line.map(({ day, value, margin }) => `${x(day)},${y(value + side * margin)}`);

  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "grid-lines", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("polygon", { class: "band", points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { class: "line", points: edge(0).join(" ") }),
    svg("path", { class: "dots", d: days.map(({ day, value }) => `M${x(day)} ${y(value)}h0.001`).join("") }),
  );
  const dates = [...new Set([first, last])].map((day) => h("span", null, formatDay(day, { day: "numeric", month: "short", year: "numeric" })));
  const scale = [reach, 0, -reach].map((offset) => h("span", null, `${middle + offset} ${unit}`));
  return h("figure", { class: "reflex-chart" }, h("div", { class: "scale" }, scale), drawing, h("div", { class: "spread" }, dates));
}
