// The small pictures on a map. Places are in pixels.

import { color, font } from "../lib/canvas.js";
import { moved, pathOf } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Context */

const ink = "#16181d";

/**
 * @param {Context} context
 * @param {Path2D} path
 * @param {string} paint A colour or a design token.
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(context, path, paint, width, dashes = []) {
  Object.assign(context, { strokeStyle: color(paint), lineWidth: width });
  context.setLineDash(dashes);
  context.stroke(path);
  context.setLineDash([]);
}

/**
 * @param {Context} context
 * @param {Path2D} path
 * @param {string} paint
 */
export function fillPath(context, path, paint) {
  context.fillStyle = color(paint);
  context.fill(path);
}

/**
 * @param {Context} context
 * @param {Point} centre
 * @param {string} paint
 * @param {number} across
 */
export function oval(context, [x, y], paint, across, down = across) {
  context.fillStyle = color(paint);
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fill();
}

/**
 * Draws about a point, turned clockwise.
 * @param {Context} context
 * @param {Point} point
 * @param {number} angle
 * @param {() => void} draw
 */
export function placed(context, [x, y], angle, draw) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  draw();
  context.restore();
}

/**
 * Text that can be read on any ground.
 * @param {Context} context
 * @param {string} text
 * @param {Point} point
 */
export function label(context, text, [x, y], size = 13) {
  Object.assign(context, { font: font(size, 700), lineWidth: 4, strokeStyle: color("--map-halo"), fillStyle: color("--map-label") });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/**
 * @param {Context} context
 * @param {Point} foot
 * @param {number} radius
 */
export function tree(context, [x, y], radius) {
  oval(context, [x + radius * 0.3, y], "--map-shadow", radius, radius * 0.5);
  context.fillStyle = color("--map-trunk");
  context.fillRect(x - radius * 0.14, y - radius, radius * 0.28, radius);
  oval(context, [x, y - radius * 1.35], "--map-tree", radius);
  oval(context, [x - radius * 0.25, y - radius * 1.6], "--map-tree-light", radius * 0.6);
}

/**
 * @typedef {import("./motion.js").Pose & { look: { jersey: string }, parcel?: string, isGhost?: boolean }} Rider
 * @typedef {{ rider: Rider, others: Rider[] }} Group
 */

/**
 * The other riders, and over them this screen's. A small map has arrowheads for them.
 * @param {Context} context
 * @param {import("./camera.js").Camera} camera
 * @param {Group} group
 * @param {boolean} isSmall
 */
export function drawRiders(context, camera, { rider, others }, isSmall) {
  for (const { point, heading, metres, look, parcel, isGhost } of [...others, rider]) {
    const place = camera.project(point);
    const angle = screenAngle(place, camera.project(moved(point, heading, 1)));
    context.globalAlpha = isGhost ? 0.65 : 1;
    if (isSmall && point === rider.point) oval(context, place, "--map-spot", 24);
    if (isSmall) pointer(context, place, angle, look.jersey, 15);
    else cyclist(context, place, angle, { metres, jersey: look.jersey, parcel });
  }
}

/**
 * A cyclist from above, who pedals as the metres go by.
 * @param {Context} context
 * @param {Point} point
 * @param {number} angle
 * @param {{ metres: number, jersey: string, parcel?: string }} look
 */
function cyclist(context, point, angle, { metres, jersey, parcel }) {
  oval(context, point, "--map-spot", 27);
  placed(context, point, angle, () => {
    const knee = Math.sin(metres) * 4;
    stroke(context, pathOf([[0, -21], [0, 20]]), "#fff", 7);
    stroke(context, pathOf([[0, -21], [0, 20]]), ink, 4);
    stroke(context, pathOf([[-4, 8], [-6, knee]], pathOf([[4, 8], [6, -knee]])), ink, 5);
    stroke(context, pathOf([[-9, -13], [9, -13]]), ink, 3);
    const arms = pathOf([[-8, -12], [-8, -4], [8, -4], [8, -12]]);
    stroke(context, arms, ink, 6);
    oval(context, [0, 2], ink, 8.5, 10.5);
    stroke(context, arms, jersey, 3.5);
    oval(context, [0, 2], jersey, 7, 9);
    oval(context, [0, -7], ink, 5.5, 6.5);
    oval(context, [0, -7], "#fff", 4.2, 5.2);
    if (!parcel) return;
    const box = pathOf([[-7, 2], [7, 2], [7, 14], [-7, 14], [-7, 2]]);
    fillPath(context, box, parcel);
    stroke(context, pathOf([[0, 2], [0, 14]], box), ink, 1.5);
  });
}

/**
 * A marker that stands over a place, with a parcel or a flag on it.
 * @param {Context} context
 * @param {Point} foot
 * @param {{ paint: string, time: number, flag: boolean }} look
 */
export function pin(context, foot, { paint, time, flag }) {
  const ripple = time % 1;
  context.globalAlpha = 0.6 * (1 - ripple);
  oval(context, foot, paint, 12 + 30 * ripple, 9 + 22 * ripple);
  context.globalAlpha = 1;
  placed(context, [foot[0], foot[1] - 38 - 3 * Math.sin(time * 4)], 0, () => {
    const drop = new Path2D("M0 34C-8 22-20 14-20 0a20 20 0 0 1 40 0C20 14 8 22 0 34Z");
    fillPath(context, drop, paint);
    stroke(context, drop, "#fff", 3);
    const symbol = flag ? "M-7 11V-10H9L5-4L9 2H-7" : "M0-11L10-6V6L0 11L-10 6V-6ZM-10-6L0-1L10-6M0-1V11";
    stroke(context, new Path2D(symbol), "#fff", 2.2);
  });
}

/**
 * An arrowhead that points up when the angle is 0.
 * @param {Context} context
 * @param {Point} point
 * @param {number} angle
 * @param {string} paint
 * @param {number} size
 */
export function pointer(context, point, angle, paint, size) {
  placed(context, point, angle, () => {
    const head = pathOf([[0, -size], [size * 0.85, size * 0.7], [0, size * 0.3], [-size * 0.85, size * 0.7], [0, -size]]);
    stroke(context, head, ink, 3);
    fillPath(context, head, paint);
  });
}

/**
 * The angle of a line on the screen, clockwise from up.
 * @param {Point} from
 * @param {Point} to
 */
export const screenAngle = (from, to) => Math.atan2(to[0] - from[0], from[1] - to[1]);
