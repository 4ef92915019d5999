// The map of the courier game and of free roaming, with the turns to pick from.

import { api } from "../lib/api.js";
import { color } from "../lib/canvas.js";
import { Camera } from "./camera.js";
import { credit } from "./cards.js";
import { jobPanel, roamPanel, turnPanel } from "./city-panels.js";
import { along, bearing, between, distance, edgesOf, moved, pathOf } from "./geometry.js";
import { drawGround, drawSigns, drawUprights } from "./scenery.js";
import { cyclist, pin, pointer, screenAngle, stroke } from "./sprites.js";
import { Glide, createStage } from "./stage.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./city-panels.js").CityStatus} CityStatus */

/** @type {Record<string, string>} */
const steeringKeys = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "straight", ArrowDown: "back" };

/**
 * @param {Api.CourseChoice} choice
 * @param {(choice: string) => unknown} steer
 * @param {AbortSignal} signal
 * @returns {Promise<import("./course-view.js").View>}
 */
export async function createCityView(choice, steer, signal) {
  const city = await api.get("/api/cities/{id}", { id: choice.city_id ?? 0 });
  const [tiles, camera, glide] = [new Tiles(city), new Camera(), new Glide()];
  const ridden = choice.kind === "roam" ? new Set(edgesOf(city.ridden_edges)) : undefined;
  const panels = [ridden ? roamPanel(city) : jobPanel(), turnPanel(steer, credit(city))];
  /** @type {CityStatus | undefined} */
  let status;

  /** @type {Parameters<createStage>[0]} */
  function draw(context, frame) {
    context.fillStyle = color("--map-ground");
    context.fillRect(0, 0, frame.width, frame.height);
    if (!status) return;
    const metres = glide.advance(frame);
    const { point, heading } = place(status, metres - status.odometer_m);
    // A new turn can move the line under a rider who is drawn a little ahead, so jumps are eased.
    const isNear = distance(camera.target, point) < 60;
    const eased = isNear ? between(camera.target, point, Math.min(1, frame.seconds * 12)) : point;
    camera.follow(eased, heading, frame, 230);
    const seen = tiles.inView(camera);
    camera.onGround(context, () => drawGround(context, seen, ridden));
    drawUprights(context, seen, camera);
    drawDirections(context, camera, status, frame.time);
    drawSigns(context, seen, camera);
    const rider = camera.project(eased);
    const leg = legOf(status);
    const look = { metres, jersey: "--accent", parcel: leg?.purpose === "deliver" };
    cyclist(context, rider, screenAngle(rider, camera.project(moved(eased, heading, 1))), look);
    if (leg) drawGoal(context, camera, leg, frame.time);
  }

  return {
    elements: [createStage(draw, `Map of ${city.name}`, signal), ...panels.map((panel) => panel.element)],
    update(next, ride) {
      if (next.kind === "route") return;
      if (next.new_edges !== status?.new_edges) edgesOf(next.new_edges).forEach((edge) => ridden?.add(edge));
      status = next;
      glide.report(next.odometer_m, ride.state === "riding");
      for (const panel of panels) panel.update(next, ride);
    },
    key({ key, repeat }) {
      if (steeringKeys[key] && !repeat) steer(steeringKeys[key]);
      return key in steeringKeys;
    },
  };
}

/** @param {CityStatus} status */
const legOf = (status) => (status.kind === "courier" ? status.leg : undefined);

/**
 * Where the rider is drawn, a little before or after the place that was reported.
 * @param {CityStatus} status
 * @param {number} lead
 */
function place({ ahead_m: ahead, heading_deg: degrees }, lead) {
  const reported = (degrees * Math.PI) / 180;
  const point = lead < 0 ? moved(ahead[0], reported, lead) : along(ahead, lead);
  const next = along(ahead, Math.max(0, lead) + 9);
  return { point, heading: distance(point, next) > 1 ? bearing(point, next) : reported };
}

/**
 * The suggested way as running dots, and an arrow for each turn at the next junction.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {CityStatus} status
 * @param {number} time
 */
function drawDirections(context, camera, status, time) {
  const leg = legOf(status);
  const turns = [...status.junction.turns].sort((a, b) => Number(a.selected) - Number(b.selected));
  camera.onGround(context, () => {
    for (const turn of turns) stroke(context, pathOf(turn.line_m), "#fff", 1.6);
    if (leg) {
      // From the far end, which stands still, so that the dots do not jump with each report.
      const way = pathOf([...leg.way_m].reverse());
      stroke(context, way, "--map-halo", 7);
      stroke(context, way, goalPaint(leg), 5.4);
      context.lineDashOffset = (time * 12) % 12;
      stroke(context, way, "#fff", 1.8, [0.1, 11.9]);
      context.lineDashOffset = 0;
    }
    const selected = pathOf(turns[turns.length - 1].line_m);
    stroke(context, selected, "--map-halo", 4.2);
    stroke(context, selected, "--accent", 3);
  });
  for (const { line_m: line, selected } of turns) {
    const backward = [...line].reverse();
    const tip = camera.project(backward[0]);
    const angle = screenAngle(camera.project(along(backward, 4)), tip);
    pointer(context, tip, angle, selected ? "--accent" : "#fff", selected ? 14 : 8);
  }
}

/** @param {Api.LegStatus} leg */
const goalPaint = (leg) => (leg.purpose === "deliver" ? "--map-deliver" : "--map-pick-up");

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
