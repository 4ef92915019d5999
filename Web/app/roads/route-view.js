// A route on the ride screen: the road ahead, the climb to come, and the race with the ghost.

import { api } from "../lib/api.js";
import { color, createCanvas } from "../lib/canvas.js";
import { h, setText } from "../lib/dom.js";
import { formatClock, formatDistance, formatNumber, units } from "../lib/format.js";
import { Camera } from "./camera.js";
import { bearing, distance, moved, pathOf, scatter } from "./geometry.js";
import { RouteLine, gradePaint } from "./route-line.js";
import { cyclist, label, pin, screenAngle, stroke, tree } from "./sprites.js";
import { Glide, createStage } from "./stage.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Api.RouteCourse} RouteStatus */

/**
 * @param {Api.CourseChoice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<import("./course-view.js").View>}
 */
export async function createRouteView(choice, signal) {
  const route = await api.get("/api/routes/{id}", { id: choice.route_id ?? 0 });
  const line = new RouteLine(route.drawing);
  const [camera, glide, ghostGlide] = [new Camera(), new Glide(), new Glide()];
  /** @type {RouteStatus | undefined} */
  let status;
  /** @type {Surroundings | undefined} */
  let near;

  /** @type {Parameters<createStage>[0]} */
  function draw(context, frame) {
    context.fillStyle = color("--map-park");
    context.fillRect(0, 0, frame.width, frame.height);
    if (!status) return;
    const metres = glide.advance(frame);
    camera.follow(line.point(metres), bearing(line.point(metres - 10), line.point(metres + 25)), frame, 210);
    if (!near || distance(near.centre, camera.target) + camera.reach > near.reach) near = surroundings(line, camera);
    drawRoad(context, camera, near);
    pin(context, camera.project(line.point(line.metres)), { paint: "--map-deliver", time: frame.time, flag: true });
    context.globalAlpha = 0.65;
    if (status.ghost) drawRider(context, ghostGlide.advance(frame), "--map-ghost");
    context.globalAlpha = 1;
    drawRider(context, metres, "--accent");
  }

  /** @type {(context: CanvasRenderingContext2D, metres: number, jersey: string) => void} */
  function drawRider(context, metres, jersey) {
    const [behind, point, ahead] = [-4, 0, 4].map((lead) => camera.project(line.point(metres + lead)));
    cyclist(context, point, screenAngle(behind, ahead), { metres, jersey });
  }

  const markers = () => [
    ...(status?.ghost ? [{ metres: status.ghost.distance_m, paint: "--map-ghost" }] : []),
    { metres: status?.distance_m ?? 0, paint: "--accent" },
  ];
  /** @type {Parameters<createCanvas>[0]} */
  const drawClimb = (context, width, height) => {
    const span = width > 400 ? 2400 : 1400;
    const from = Math.max(0, (status?.distance_m ?? 0) - span / 10);
    line.drawProfile(context, width, height, { from, to: from + span, band: 200, labels: true, markers: markers() });
  };
  const whole = { from: 0, to: line.metres, band: line.metres / 60 };
  const pictures = [
    createCanvas((...size) => line.drawPlan(...size, markers()), { label: "The whole route", signal, class: "road-panel road-plan" }),
    createCanvas(drawClimb, { label: "The climb ahead", signal, class: "road-climb" }),
    createCanvas((...size) => line.drawProfile(...size, { ...whole, markers: markers() }), { label: "The whole profile", signal }),
  ];
  const [plan, ...profiles] = pictures.map((picture) => picture.element);
  const figures = figurePanel();
  const flat = h("p", null, "This route has no elevation, so it rides flat.");

  return {
    elements: [
      createStage(draw, `Map of ${route.name}`, signal),
      h("div", { class: "road-top" }, figures.element, plan),
      h("div", { class: "road-bottom" }, h("div", { class: "road-panel road-profiles" }, route.drawing.altitudes_m ? profiles : flat)),
    ],
    update(next, ride) {
      if (next.kind !== "route") return;
      status = next;
      glide.report(next.distance_m, ride.state === "riding");
      ghostGlide.report(next.ghost?.distance_m ?? 0, ride.state === "riding");
      figures.update(next);
      for (const picture of pictures) picture.redraw();
    },
  };
}

function figurePanel() {
  const [grade, toGo, finish, gap] = [h("b"), h("b"), h("b"), h("b")];
  const ghostName = h("small");
  const ghost = h("div", { class: "road-gap" }, ghostName, gap);
  const figures = Object.entries({ Grade: grade, "To go": toGo, "Finish in": finish });
  const cells = figures.map(([name, value]) => h("div", null, h("small", null, name), value));
  return {
    element: h("div", { class: "road-panel road-figures" }, cells, ghost),
    /** @param {RouteStatus} status */
    update(status) {
      setText(grade, `${formatNumber(status.grade_percent, 1)}%`);
      setText(toGo, formatDistance(status.to_go_m));
      setText(finish, formatClock(status.finish_in_s));
      const seconds = Math.round(status.ghost?.gap_s ?? 0);
      ghost.hidden = !status.ghost;
      ghost.dataset.behind = String(seconds > 0);
      setText(ghostName, seconds > 0 ? "Behind best" : "Ahead of best");
      setText(gap, `${Math.abs(seconds)} s`);
    },
  };
}

/** @typedef {ReturnType<surroundings>} Surroundings */

/**
 * The road near the rider, with distance posts and some trees to show the speed. It is worked out
 * once in a few hundred metres, so that a frame costs the same on any route.
 * @param {RouteLine} line
 * @param {Camera} camera
 */
function surroundings(line, camera) {
  const [centre, reach] = [camera.target, camera.reach + 300];
  const indexes = [...line.points.keys()].slice(1).filter((index) => distance(line.points[index], centre) < reach + line.step + 150);
  const road = new Path2D();
  /** @type {Map<string, Path2D>} */
  const stripes = new Map();
  /** @type {{ point: Point, text: string }[]} */
  const posts = [];
  /** @type {Map<number, Point>} */
  const trees = new Map();
  const postMetres = 1 / units().distance.factor;
  for (const index of indexes) {
    const piece = [line.points[index - 1], line.points[index]];
    const [from, to] = [(index - 1) * line.step, index * line.step];
    const paint = gradePaint(line.grade(from - 15, to + 15));
    pathOf(piece, road);
    stripes.set(paint, pathOf(piece, stripes.get(paint)));
    const across = bearing(piece[0], piece[1]) + Math.PI / 2;
    const post = Math.floor(to / postMetres) * postMetres;
    if (post > from) posts.push({ point: moved(line.point(post), across, 22), text: formatDistance(post) });
    const spot = moved(piece[1], across, (scatter(index) - 0.5) * 260);
    // Laps of one road share their trees.
    trees.set(Math.round(spot[0] / 12) * 1e7 + Math.round(spot[1] / 12), spot);
  }
  const clear = [...trees.values()].filter((spot) => indexes.every((index) => distance(line.points[index], spot) > 16));
  return { centre, reach, road, stripes, posts, trees: clear };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Surroundings} near
 */
function drawRoad(context, camera, { road, stripes, posts, trees }) {
  camera.onGround(context, () => {
    stroke(context, road, "--map-kerb", 16);
    stroke(context, road, "--map-street", 13);
    for (const [paint, path] of stripes) stroke(context, path, paint, 3.5);
  });
  const standing = trees.map((spot) => ({ foot: camera.project(spot), radius: (3.5 + scatter(spot[0]) * 3) * camera.scale }));
  for (const { foot, radius } of standing.sort((a, b) => a.foot[1] - b.foot[1])) tree(context, foot, radius);
  for (const { point, text } of posts) label(context, text, camera.project(point), 15);
}
