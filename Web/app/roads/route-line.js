// A route as the service draws it: points and heights at equal steps.

import { color, font } from "../lib/canvas.js";
import { formatNumber } from "../lib/format.js";
import { between, boundsOf, fitting, pathOf } from "./geometry.js";
import { fillPath, oval, stroke } from "./sprites.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{ metres: number, paint: string }} Marker */

/** @param {number} percent */
export function gradePaint(percent) {
  return `--zone-${2 + [-2, 2, 5, 8, 12].filter((limit) => percent >= limit).length}`;
}

export class RouteLine {
  /** @param {Api.RouteDrawing} drawing */
  constructor({ step_m: step, line_m: points, altitudes_m: heights }) {
    this.step = step;
    this.points = points;
    this.heights = heights ?? points.map(() => 0);
    this.metres = step * (points.length - 1);
    this.bounds = boundsOf(points);
  }

  /** @param {number} metres */
  locate(metres) {
    const place = Math.min(Math.max(0, metres), this.metres) / this.step;
    const index = Math.min(Math.floor(place), this.points.length - 2);
    return [index, place - index];
  }

  /** @param {number} metres */
  point(metres) {
    const [index, fraction] = this.locate(metres);
    return between(this.points[index], this.points[index + 1], fraction);
  }

  /** @param {number} metres */
  height(metres) {
    const [index, fraction] = this.locate(metres);
    return this.heights[index] + (this.heights[index + 1] - this.heights[index]) * fraction;
  }

  /**
   * In percent.
   * @param {number} from
   * @param {number} to
   */
  grade(from, to) {
    return (100 * (this.height(to) - this.height(from))) / (to - from);
  }

  /**
   * The whole route, north up.
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {Marker[]} markers
   */
  drawPlan(context, width, height, markers) {
    const fit = fitting(this.bounds, width, height);
    const count = Math.min(400, this.points.length - 1);
    const line = Array.from({ length: count + 1 }, (_, index) => fit(this.point((this.metres * index) / count)));
    context.lineJoin = "round";
    stroke(context, pathOf(line), "--text", 2);
    oval(context, line[count], "--danger", 4);
    for (const { metres, paint } of markers) drawMarker(context, fit(this.point(metres)), paint);
  }

  /**
   * The heights between two distances, in bands that are coloured by their grade.
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {{ from: number, to: number, band: number, labels?: boolean, markers?: Marker[] }} options
   */
  drawProfile(context, width, height, { from, to, band, labels, markers = [] }) {
    const heights = Array.from({ length: 101 }, (_, index) => this.height(from + ((to - from) * index) / 100));
    const low = Math.min(...heights);
    // A flat road must look flat, however much room there is.
    const span = Math.max(Math.max(...heights) - low, Math.min(120, (to - from) * 0.04));
    const floor = labels ? 22 : 4;
    /** @type {(metres: number) => Point} */
    const place = (metres) => [
      ((metres - from) / (to - from)) * width,
      height - floor - ((this.height(metres) - low) / span) * (height - floor - 8),
    ];
    Object.assign(context, { font: font(12, 700), textAlign: "center" });
    for (let start = Math.max(0, Math.floor(from / band) * band); start < Math.min(to, this.metres - 0.1); start += band) {
      const end = Math.min(start + band, this.metres);
      const top = Array.from({ length: 9 }, (_, index) => place(start + ((end - start) * index) / 8));
      const [left, right] = [top[0][0], top[8][0]];
      const isWhole = left >= 0 && right <= width + 1;
      const grade = this.grade(start, end);
      fillPath(context, pathOf([[left, height], ...top, [right + 1, top[8][1]], [right + 1, height]]), gradePaint(grade));
      context.fillStyle = color("--on-accent");
      if (labels && isWhole && right - left > 28) context.fillText(`${formatNumber(Math.round(grade) + 0)}%`, (left + right) / 2, height - 6);
    }
    for (const { metres, paint } of markers) drawMarker(context, place(metres), paint);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} point
 * @param {string} paint
 */
function drawMarker(context, point, paint) {
  oval(context, point, "--text", 7);
  oval(context, point, paint, 5);
}
