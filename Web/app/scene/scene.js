// The rider's view: a canvas with a chase camera, and the names that lie over it.

import { h } from "../lib/dom.js";
import { distance } from "../roads/geometry.js";
import { Actors } from "./actors.js";
import { Chase } from "./chase.js";
import { Pacing } from "./draw/pacing.js";
import { createRenderer } from "./draw/renderer.js";
import { labelLayer, placeLabels } from "./labels.js";
import { side } from "./land/land.js";
import { clamp } from "./numbers.js";
import { World } from "./world.js";

/** @typedef {import("../roads/geometry.js").Point} Point */
/**
 * @typedef {object} Moment What there is to show.
 * @property {import("./actors.js").Rider} rider
 * @property {import("./actors.js").Rider[]} others
 * @property {number} metres How far the rider has come.
 * @property {boolean} [isInTunnel]
 * @property {number} [covered] The part of the picture, from its foot, that the job cards hide.
 * @property {import("./models/signs.js").Directions} [directions]
 * @property {import("./actors.js").Goal} [goal]
 * @property {{ text: string, kind: string, point: Point }[]} signs
 */

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
/** More pixels than this cost much, and show little more. */
const mostPixels = 2.6e6;
/** The nearest other riders are drawn, up to this many. */
const mostOthers = 5;
/** After nothing has moved for this many seconds, one picture is drawn in full, and then no more. */
const settlingSeconds = 1.2;

/**
 * Returns nothing where WebGL 2 is missing or does not work.
 * @param {import("./builder.js").Source} source
 * @param {(frame: { time: number, seconds: number }) => Moment | undefined} momentAt
 * @param {{ label: string, onFailure: () => void, signal: AbortSignal }} options
 */
export function createScene(source, momentAt, { label, onFailure, signal }) {
  const canvas = h("canvas", { role: "img", "aria-label": label });
  const gl = canvas.getContext("webgl2", { alpha: false });
  const renderer = gl && createRenderer(gl);
  if (!gl || !renderer) return undefined;
  canvas.addEventListener("webglcontextlost", onFailure, { signal });
  signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  const world = new World(source, renderer, onFailure, signal);
  const isTown = "city" in source;
  const [actors, chase, pacing, labels] = [new Actors(renderer, world, isTown ? 8 : 2), new Chase(), new Pacing(), labelLayer()];
  const element = h("div", { class: "scene", "data-state": "loading" }, canvas, labels.element);
  const size = { width: 0, height: 0 };
  const observer = new ResizeObserver(([{ contentRect }]) => Object.assign(size, { width: contentRect.width, height: contentRect.height }));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  let [lastAt, startedAt, changedAt, lastFacts] = [0, 0, 0, ""];

  /** @param {number} now */
  const tick = (now) => {
    if (signal.aborted) return;
    requestAnimationFrame(tick);
    if (renderer.isBusy) return;
    if (startedAt) pacing.record(startedAt, now);
    startedAt = 0;
    if (now < pacing.nextAt || !size.width || !size.height) return;
    const frame = { time: now / 1000, seconds: clamp((now - lastAt) / 1000, 0.001, 1) };
    lastAt = now;
    const moment = momentAt(frame);
    if (!moment) return;
    world.follow(moment.rider.point, moment.metres);
    const places = [moment.rider, ...moment.others].map(({ point, parcel }) => [point.map((metres) => Math.round(metres * 20)), parcel]);
    const facts = JSON.stringify([places, moment.directions?.turn, moment.directions?.way?.line.length, moment.goal, moment.covered, size, darkScheme.matches, world.version]);
    if (facts !== lastFacts) [changedAt, lastFacts] = [frame.time, facts];
    const isStill = frame.time - changedAt > settlingSeconds && !world.isBuilding;
    if (isStill && element.dataset.state === "still") return;
    if (!draw(moment, frame, isStill ? 1 : pacing.scale)) return;
    element.dataset.state = isStill ? "still" : world.isBuilding ? "building" : "moving";
    if (!isStill) startedAt = now;
  };

  /**
   * Returns whether there was ground under the rider to draw.
   * @param {Moment} moment
   * @param {{ time: number, seconds: number }} frame
   * @param {number} scale
   */
  const draw = (moment, { time, seconds }, scale) => {
    const isInTunnel = (actors.isInTunnel = Boolean(moment.isInTunnel));
    const rider = actors.rider(moment.rider, seconds);
    if (!rider) return false;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (size.width * size.height))) * scale;
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const eye = chase.follow(rider, seconds, size.width / size.height, actors.heightAt, moment.covered);
    const away = (/** @type {Point} */ point) => distance(point, eye.place);
    const squares = [...world.squares.values()].filter(({ centre }) => eye.sees(centre, side * 0.8)).sort((a, b) => away(a.centre) - away(b.centre));
    // Someone level with the camera would fill the picture.
    const nearby = moment.others.filter(({ point }) => away(point) > 3.5).sort((a, b) => away(a.point) - away(b.point));
    const others = nearby.slice(0, mostOthers).map((other) => ({ name: other.name, drawn: actors.rider(other, seconds) }));
    const items = [
      ...(moment.directions ? [actors.directions(moment.directions)] : []),
      ...actors.cars(rider, seconds),
      ...rider.items,
      ...others.flatMap(({ drawn }) => drawn?.items ?? []),
      ...(moment.goal ? [actors.beacon(moment.goal, rider.place, time)] : []),
    ];
    const isFlatCity = "city" in source && !source.city.has_hills;
    const settings = { night: Number(darkScheme.matches), time: time % (200 * Math.PI), town: Number(isTown), skyline: Number(isFlatCity) };
    renderer.draw({ eye, settings, horizon: world.horizon?.shape, squares, isInTunnel, items });

    const shops = isInTunnel ? [] : squares.slice(0, 4).flatMap((square) => square.shops.filter(({ place }) => away(place) < 55));
    const names = [
      ...moment.signs.map(({ text, kind, point }) => ({ text, kind, place: [...point, (actors.heightAt(point) ?? NaN) + 7.2], reach: 110 })),
      ...others.flatMap(({ name, drawn }) => (name && drawn ? [{ text: name, kind: "rider", place: [drawn.place[0], drawn.place[1], drawn.place[2] + 2.1], reach: 120 }] : [])),
      ...shops.sort((a, b) => away(a.place) - away(b.place)).map(({ name, place }) => ({ text: name, kind: "shop", place, reach: 55 })),
    ];
    labels.show(placeLabels(names, eye, size.width, size.height));
    return true;
  };

  requestAnimationFrame(tick);
  return element;
}
