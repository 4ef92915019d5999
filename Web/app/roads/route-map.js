// A route from above: the road near the rider, coloured by its grade.

import { color } from "../lib/canvas.js";
import { formatDistance, units } from "../lib/format.js";
import { Camera } from "./camera.js";
import { bearing, distance, moved, pathOf, scatter } from "./geometry.js";
import { gradePaint } from "./route-line.js";
import { drawRiders, label, pin, stroke, tree } from "./sprites.js";
import { createStage } from "./stage.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./route-line.js").RouteLine} RouteLine */

/**
 * @param {string} name
 * @param {RouteLine} line
 * @param {(frame: import("./motion.js").Frame) => import("./sprites.js").Group | undefined} groupAt
 * @param {AbortSignal} signal
 */
export function createRouteMap(name, line, groupAt, signal) {
  const camera = new Camera();
  /** @type {Surroundings | undefined} */
  let near;

  /** @type {Parameters<createStage>[0]} */
  function draw(context, frame) {
    context.fillStyle = color("--map-park");
    context.fillRect(0, 0, frame.width, frame.height);
    const group = groupAt(frame);
    if (!group) return;
    const { point, metres } = group.rider;
    camera.follow(point, bearing(line.point(metres - 10), line.point(metres + 25)), frame, 210);
    if (!near || distance(near.centre, camera.target) + camera.reach > near.reach) near = surroundings(line, camera);
    drawRoad(context, camera, frame.isSmall ? { ...near, trees: [] } : near);
    pin(context, camera.project(line.point(line.metres)), { paint: "--map-deliver", time: frame.time, flag: true });
    drawRiders(context, camera, group, frame.isSmall);
  }

  return createStage(draw, `Map of ${name}`, signal);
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
