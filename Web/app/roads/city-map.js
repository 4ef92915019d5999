// A city from above: the streets near the rider, the way to the stop, and the turns at the next junction.

import { color } from "../lib/canvas.js";
import { Camera } from "./camera.js";
import { along, between, distance, edgesOf, pathOf } from "./geometry.js";
import { drawGround, drawSigns, drawUprights } from "./scenery.js";
import { drawRiders, pin, pointer, screenAngle, stroke } from "./sprites.js";
import { createStage } from "./stage.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Api.CourierCourse | Api.RoamingCourse} CityStatus */

/** @param {Api.LegStatus} leg */
export const goalPaint = (leg) => (leg.purpose === "deliver" ? "--map-deliver" : "--map-pick-up");

/**
 * @param {Api.CityDetails} city
 * @param {(frame: import("./motion.js").Frame) => import("./sprites.js").Group & { covered: number, directions: { turn: { colour: string } } } | undefined} groupAt
 * @param {AbortSignal} signal
 */
export function createCityMap(city, groupAt, signal) {
  const [tiles, camera] = [new Tiles(city), new Camera()];
  const ridden = new Set(edgesOf(city.ridden_edges));
  /** @type {CityStatus | undefined} */
  let status;

  /** @type {Parameters<createStage>[0]} */
  function draw(context, frame) {
    context.fillStyle = color("--map-ground");
    context.fillRect(0, 0, frame.width, frame.height);
    const group = groupAt(frame);
    if (!status || !group) return;
    const leg = status.kind === "courier" ? status.leg : undefined;
    camera.follow(group.rider.point, group.rider.heading, frame, 230, group.covered);
    const seen = tiles.inView(camera);
    camera.onGround(context, () => drawGround(context, seen, status?.kind === "roam" ? ridden : undefined));
    if (!frame.isSmall) {
      drawUprights(context, seen, camera);
      drawSigns(context, seen, camera);
    }
    if (leg) camera.onGround(context, () => drawWay(context, leg, frame.time));
    drawTurns(context, camera, status.junction.turns, group.directions.turn.colour);
    drawRiders(context, camera, group, frame.isSmall);
    if (leg) drawGoal(context, camera, leg, frame.time);
  }

  return {
    element: createStage(draw, `Map of ${city.name}`, signal),
    /** @type {(next: CityStatus, ride: Api.RideStatus) => void} */
    update(next) {
      if (next.new_edges !== status?.new_edges) edgesOf(next.new_edges).forEach((edge) => ridden.add(edge));
      status = next;
    },
  };
}

/**
 * The suggested way, as running dots.
 * @param {CanvasRenderingContext2D} context In metres on the ground.
 * @param {Api.LegStatus} leg
 * @param {number} time
 */
function drawWay(context, leg, time) {
  // From the far end, which stands still, so that the dots do not jump with each report.
  const way = pathOf([...leg.way_m].reverse());
  stroke(context, way, "--map-halo", 9);
  stroke(context, way, goalPaint(leg), 7);
  context.lineDashOffset = (time * 12) % 12;
  stroke(context, way, "#fff", 1.8, [0.1, 11.9]);
  context.lineDashOffset = 0;
}

/**
 * An arrow for each turn, with the chosen one on top.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Api.StreetViewChoice[]} turns
 * @param {string} chosenPaint
 */
function drawTurns(context, camera, turns, chosenPaint) {
  for (const { line_m: line, selected } of [...turns].sort((a, b) => Number(a.selected) - Number(b.selected))) {
    const [paint, backward] = [selected ? chosenPaint : "#fff", [...line].reverse()];
    camera.onGround(context, () => stroke(context, pathOf(line), paint, selected ? 3.6 : 1.6));
    const tip = camera.project(backward[0]);
    pointer(context, tip, screenAngle(camera.project(along(backward, 4)), tip), paint, selected ? 12 : 6);
  }
}

/**
 * The marker over the stop, and an arrow by the rider that points at it as the crow flies.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Api.LegStatus} leg
 * @param {number} time
 */
function drawGoal(context, camera, leg, time) {
  const [rider, goal] = [camera.project(camera.target), camera.project(leg.point_m)];
  const away = distance(rider, goal);
  if (away > 70) pointer(context, between(rider, goal, 46 / away), screenAngle(rider, goal), goalPaint(leg), 13);
  pin(context, goal, { paint: goalPaint(leg), time, flag: leg.purpose === "clock_off" });
}
