// A whole city from above: its waters and woods, the light on its hills, and its streets.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boundsOf, pathOf } from "./geometry.js";
import { fillPath, stroke } from "./sprites.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Awaited<ReturnType<loadOverview>>} Overview */

/** The shading fades out over this many points, where the known ground ends. */
const fadePoints = 8;

/** @param {number} id */
export async function loadOverview(id) {
  const [{ streets, areas }, ground] = await Promise.all([
    api.get("/api/cities/{id}/overview", { id }),
    // A damaged city must still be shown, so that it can be deleted.
    api.get("/api/cities/{id}/ground", { id }).then((answer) => answer.ground, () => undefined),
  ]);
  const points = streets.flatMap((street) => street.line_m);
  return { streets, areas: areas ?? [], points, bounds: boundsOf(points), hills: ground && { ...ground, shading: shadingOf(ground) } };
}

/**
 * A pixel for each height, lit from the north-west.
 * @param {Api.HeightGrid} ground
 */
function shadingOf({ step_m: step, columns, rows, heights_m: heights }) {
  const image = new ImageData(columns, rows);
  for (let row = 1; row < rows - 1; row += 1) {
    for (let column = 1; column < columns - 1; column += 1) {
      const at = row * columns + column;
      const light = Math.tanh((1.5 * (heights[at + 1] - heights[at - 1] + heights[at - columns] - heights[at + columns])) / step);
      const fade = Math.min(1, Math.min(row, column, rows - 1 - row, columns - 1 - column) / fadePoints);
      image.data.set(light > 0 ? [255, 255, 255, 50 * light * fade] : [40, 36, 30, -44 * light * fade], 4 * ((rows - 1 - row) * columns + column));
    }
  }
  const canvas = h("canvas", { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Draws on the colour `--map-ground`.
 * @param {CanvasRenderingContext2D} context
 * @param {Overview} overview
 * @param {(point: Point) => Point} fit From the map to pixels.
 * @param {Set<number>} [ridden] Edges to mark.
 */
export function drawOverview(context, { streets, areas, hills }, fit, ridden) {
  /** @param {{ line_m: number[][] }[]} features */
  const pathOfAll = (features) => features.reduce((path, { line_m: line }) => pathOf(line.map(fit), path), new Path2D());
  /** @param {string} layer */
  const fillAreas = (layer) => fillPath(context, pathOfAll(areas.filter((area) => area.layer === layer)), `--map-${layer}`);
  ["wood", "park", "sand"].forEach(fillAreas);
  if (hills) {
    const { origin_m: [west, south], step_m: step, columns, rows } = hills;
    const [[left, bottom], [right, top]] = [fit([west - step / 2, south - step / 2]), fit([west + step * (columns - 0.5), south + step * (rows - 0.5)])];
    context.drawImage(hills.shading, left, top, right - left, bottom - top);
  }
  fillAreas("water");
  // Streets are thinner on a map that shows more.
  const width = Math.max(0.8, Math.min(2.2, fit([16, 0])[0] - fit([0, 0])[0]));
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  stroke(context, pathOfAll(streets.filter(({ layer }) => layer !== "avenue")), "--map-side-street", width);
  stroke(context, pathOfAll(streets.filter(({ layer }) => layer === "avenue")), "--map-avenue", 1.8 * width);
  stroke(context, pathOfAll(streets.filter(({ edge }) => ridden?.has(edge))), "--map-ridden", 1.5 + width);
}
