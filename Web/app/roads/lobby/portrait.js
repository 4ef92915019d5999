// A courier from the side, in what they wear.

import { svg } from "../../lib/dom.js";

/** @type {(d: string, stroke: string, width: number) => SVGElement} */
const line = (d, stroke, width) => svg("path", { d, stroke, "stroke-width": String(width), fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" });
/** @type {(d: string, fill: string) => SVGElement} */
const shape = (d, fill) => svg("path", { d, fill });
/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const skin = "#e9b48a";
const dome = "M101 21a10.5 10.5 0 0 1 21 0z";

/** @type {Record<string, () => SVGElement[]>} */
const hats = {
  helmet: () => [shape("M97 21q5-12 16-11t10 11z", "#f6f7f9")],
  cap: () => [shape(dome, "#e5392f"), line("M120 20.5h9", "#e5392f", 2.5)],
  viking: () => [shape("M104 17q-9-3-7-14q2 7 10 9zM119 17q9-3 7-14q-2 7-10 9z", "#fff4d6"), shape(dome, "#8b94a3")],
  crown: () => [shape("M103 18l-2-13l6 6l4.5-8l4.5 8l6-6l-2 13z", "#f5b800")],
};

/** @type {Record<string, () => SVGElement[]>} */
const trails = {
  none: () => [],
  sparks: () => [[36, 92], [26, 84], [20, 96], [12, 88], [30, 100], [6, 78]].map(([x, y]) => shape(`M${x} ${y - 4}l3 4l-3 4l-3-4z`, "#ff9d1c")),
  rainbow: () => ["#ee5257", "#f58a35", "#f2c230", "#3dbd7d", "#4a9df0", "#b06cf0"].map((paint, index) => line(`M4 ${76 + 4 * index}h50`, paint, 4)),
};

/** @param {Api.Look} look */
export function portrait({ jersey, bike, hat, trail }) {
  return svg(
    "svg",
    { viewBox: "0 0 170 110", class: "lobby-portrait", "aria-hidden": "true" },
    ...trails[trail](),
    line(circle(60, 84, 20) + circle(126, 84, 20), "#23263a", 3.5),
    line("M60 84h27l29-27h-38l-18 27M87 84l-11-33M126 84l-12-33h8", bike, 4),
    shape("M64 30l21-13l9 15l-21 13z", "#f0367f"),
    line("M77 47l20 16l-8 20h7", "#23263a", 7),
    line("M79 45l21-14", jersey, 14),
    line("M101 33l8 13l12 4", skin, 4.5),
    line("M100 32l4 6", jersey, 7),
    shape(circle(111.5, 23, 8.5), skin),
    ...hats[hat](),
  );
}
