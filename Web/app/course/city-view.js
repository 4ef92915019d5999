// The courier game and free roaming on the ride screen.

import { api } from "../lib/api.js";
import { color } from "../lib/canvas.js";
import { h } from "../lib/dom.js";
import { credit } from "../roads/cards.js";
import { createCityMap, goalPaint } from "../roads/city-map.js";
import { along } from "../roads/geometry.js";
import { StreetMotion } from "../roads/motion.js";
import { parcels } from "../roads/parcels.js";
import { followHousemates } from "./housemates.js";
import { jobPanel, roamPanel } from "./job-panel.js";
import { momentPanel } from "./moments.js";
import { offerPanel } from "./offers.js";
import { createPicture } from "./picture.js";
import { pursePanel } from "./purse.js";
import { Riders, cadenceOf, ghostDress, housemateDress, rivalDress } from "./riders.js";
import { courseSounds } from "./sounds.js";
import { steeringSwitch, turnPanel } from "./turns.js";
import { turnRole } from "./words.js";

/** @typedef {import("./job-panel.js").CityStatus} CityStatus */

/** @type {Record<string, string | undefined>} */
const steeringKeys = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "straight", ArrowDown: "back" };

/** @param {CityStatus} status */
const legOf = (status) => (status.kind === "courier" ? status.leg : undefined);

/** @param {CityStatus} status */
function parcelOf(status) {
  const leg = legOf(status);
  return leg?.purpose === "deliver" ? parcels[leg.kind ?? "plain"].colour : undefined;
}

/**
 * What shows the way, in the view and on the map alike.
 * @param {CityStatus} status
 */
function wayMarks(status) {
  const [leg, { turns }] = [legOf(status), status.junction];
  const chosen = turns.find((turn) => turn.selected) ?? turns[0];
  const colour = leg && color(goalPaint(leg));
  const wanted = turns.find((turn) => turn.suggested) ?? chosen;
  const needsPointer = wanted !== chosen || Math.abs(wanted.angle_deg) >= 25;
  const named = [wanted, ...turns].filter(({ street }) => street && street !== status.street);
  return {
    isInTunnel: status.in_tunnel,
    directions: {
      way: leg && colour ? { line: leg.way_m, toGo: leg.distance_m, colour } : undefined,
      turn: { line: chosen.line_m, colour: color(turnRole(chosen, turns) === "astray" ? "--map-astray" : "--accent") },
      pointer: needsPointer ? { line: wanted.line_m, degrees: wanted.angle_deg, colour: color(wanted === chosen ? "--accent" : "--map-ridden") } : undefined,
    },
    goal: leg && colour ? { point: leg.point_m, altitude: leg.altitude_m ?? 0, colour, isFinish: leg.purpose === "clock_off" } : undefined,
    signs: named.map(({ street = "", line_m: line }) => ({ text: street, kind: "street", point: along(line, 7) })),
  };
}

/**
 * @param {CityStatus} status
 * @param {Api.RideStatus} ride
 * @param {import("./housemates.js").Housemate[]} housemates
 */
function riderReports(status, ride, housemates) {
  const isMoving = ride.state === "riding";
  const cadence = isMoving ? 88 : 0;
  const { rival, ghost } = status.kind === "courier" ? status : { rival: undefined, ghost: undefined };
  return [
    { dress: { id: "own", look: status.look, lane: 1, cadence: cadenceOf(ride), parcel: parcelOf(status) }, report: status, isMoving },
    ...(rival ? [{ dress: { ...rivalDress, cadence, parcel: parcelOf(status) }, report: rival, isMoving }] : []),
    ...(ghost ? [{ dress: { ...ghostDress, cadence }, report: ghost, isMoving }] : []),
    ...housemates.flatMap((mate, order) => {
      if (mate.course.kind === "route") return [];
      const dress = { ...housemateDress(mate, order), cadence: cadenceOf(mate.status), parcel: parcelOf(mate.course) };
      return [{ dress, report: mate.course, isMoving: mate.status.state === "riding" }];
    }),
  ];
}

/**
 * @param {string} rideId
 * @param {Api.CourseChoice} choice
 * @param {import("./course-view.js").Steer} steer
 * @param {AbortSignal} signal
 * @returns {Promise<import("./course-view.js").View>}
 */
export async function createCityView(rideId, choice, steer, signal) {
  const city = await api.get("/api/cities/{id}", { id: choice.city_id ?? 0 });
  const isShift = choice.kind === "courier";
  const [housemates, riders, play] = [followHousemates(rideId, signal), new Riders(() => new StreetMotion()), courseSounds()];
  /** @type {CityStatus | undefined} */
  let status;
  /** @type {ReturnType<wayMarks> | undefined} */
  let marks;
  let covered = 0;

  /** @param {import("./riders.js").Frame} frame */
  function momentAt(frame) {
    const [rider, ...others] = riders.at(frame);
    return marks && { ...marks, rider, others, covered, metres: rider.metres };
  }

  const map = createCityMap(city, momentAt, signal);
  const picture = createPicture(city.name, map.element, { city }, momentAt, signal);
  const follow = steeringSwitch("follow", "Auto-follow", "Steer by itself (A)", (now) => now.auto_follow, steer);
  const guide = isShift ? [steeringSwitch("guide", "Guide line", "Riding without it pays more (G)", (now) => now.kind === "courier" && now.guide, steer)] : [];
  const [top, turns] = [isShift ? jobPanel() : roamPanel(city), turnPanel(steer)];
  const [purse, offers, moments] = isShift ? [[pursePanel(housemates)], [offerPanel(steer, (part) => (covered = part))], [momentPanel()]] : [[], [], []];
  /** @type {(panels: import("./job-panel.js").Panel[]) => HTMLElement[]} */
  const elementsOf = (panels) => panels.map((panel) => panel.element);

  function nextOffer() {
    const jobs = (status?.kind === "courier" && status.offers) || [];
    if (jobs.length) steer(jobs[(jobs.findIndex((job) => job.selected) + 1) % jobs.length].id);
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const letters = { c: picture.swap, a: () => follow.element.click(), g: () => guide[0]?.element.click(), j: nextOffer };
  return {
    elements: [
      picture.element,
      h("div", { class: "course-centre" }, top.element, elementsOf(moments), turns.element),
      ...elementsOf(offers),
      h("div", { class: "course-side" }, picture.corner, elementsOf(purse), h("div", { class: "course-switches" }, elementsOf([follow, ...guide])), credit(city)),
    ],
    update(next, ride) {
      if (next.kind === "route") return;
      [status, marks] = [next, wayMarks(next)];
      riders.report(riderReports(next, ride, housemates(next.race)));
      for (const panel of [map, top, turns, follow, ...guide, ...purse, ...offers, ...moments]) panel.update(next, ride);
      play(next);
    },
    key({ key, repeat }) {
      const turn = steeringKeys[key];
      const run = turn ? () => steer(turn) : letters[key.toLowerCase()];
      if (!repeat) run?.();
      return Boolean(run);
    },
  };
}
