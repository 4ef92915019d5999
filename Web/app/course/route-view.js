// A route on the ride screen: the road ahead, the climb to come, and the race with the ghost.

import { api } from "../lib/api.js";
import { color, createCanvas } from "../lib/canvas.js";
import { fillOnChange, h, setText } from "../lib/dom.js";
import { formatClock, formatDistance, formatNumber, units } from "../lib/format.js";
import { RouteMotion } from "../roads/motion.js";
import { RouteLine } from "../roads/route-line.js";
import { createRouteMap } from "../roads/route-map.js";
import { routePlace } from "../scene/land/route-land.js";
import { followHousemates } from "./housemates.js";
import { createPicture } from "./picture.js";
import { Riders, cadenceOf, ghostDress, housemateDress } from "./riders.js";
import { courseSounds } from "./sounds.js";
import { formatNear, gapWords } from "./words.js";

/**
 * @param {string} rideId
 * @param {Api.CourseChoice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<import("./course-view.js").View>}
 */
export async function createRouteView(rideId, choice, signal) {
  const { name, drawing } = await api.get("/api/routes/{id}", { id: choice.route_id ?? 0 });
  const line = new RouteLine(drawing);
  const placeAt = (/** @type {number} */ metres) => routePlace(drawing, metres);
  const [housemates, riders, play] = [followHousemates(rideId, signal), new Riders(() => new RouteMotion(placeAt, line.metres)), courseSounds()];
  const finish = placeAt(line.metres);
  /** @type {import("../roads/route-line.js").Marker[]} */
  let markers = [];
  let distance = 0;

  /** @param {import("./riders.js").Frame} frame */
  function momentAt(frame) {
    const [rider, ...others] = riders.at(frame);
    if (!rider) return undefined;
    const post = Math.ceil(rider.metres * units().distance.factor) / units().distance.factor;
    const signs = post > 0 && post < line.metres ? [{ text: formatDistance(post), kind: "street", point: placeAt(post).slice(0, 2) }] : [];
    const goal = line.metres - rider.metres < 1500 ? { point: finish, altitude: finish[2], colour: color("--map-deliver"), isFinish: true } : undefined;
    return { rider, others, signs, goal, metres: rider.metres };
  }

  /** @type {Parameters<createCanvas>[0]} */
  const drawClimb = (context, width, height) => {
    const zoom = Math.max(1, height / 56);
    const span = width / zoom > 400 ? 2400 : 1400;
    const from = Math.max(0, distance - span / 10);
    context.scale(zoom, zoom);
    line.drawProfile(context, width / zoom, height / zoom, { from, to: from + span, band: 200, labels: true, markers });
  };
  const whole = { from: 0, to: line.metres, band: line.metres / 60 };
  const charts = [
    createCanvas((...size) => line.drawPlan(...size, markers), { label: "The whole route", signal, class: "course-panel course-plan" }),
    createCanvas(drawClimb, { label: "The climb ahead", signal, class: "course-climb" }),
    createCanvas((...size) => line.drawProfile(...size, { ...whole, markers }), { label: "The whole profile", signal }),
  ];
  const [plan, ...profiles] = charts.map((chart) => chart.element);
  const picture = createPicture(name, createRouteMap(name, line, momentAt, signal), { drawing }, momentAt, signal);
  const figures = figurePanel();
  const flat = h("p", null, "This route has no elevation, so it rides flat.");

  return {
    elements: [
      picture.element,
      h("div", { class: "course-centre" }, figures.element, h("div", { class: "course-panel course-profiles" }, drawing.altitudes_m ? profiles : flat)),
      h("div", { class: "course-side" }, picture.corner, plan),
    ],
    update(status, ride) {
      if (status.kind !== "route") return;
      const isMoving = ride.state === "riding";
      const mates = housemates(status.race).flatMap((mate, order) => {
        if (mate.course.kind !== "route") return [];
        return [{ dress: { ...housemateDress(mate, order), cadence: cadenceOf(mate.status) }, report: mate.course.distance_m, isMoving: mate.status.state === "riding" }];
      });
      const reports = [
        { dress: { id: "own", look: status.look, lane: 1.3, cadence: cadenceOf(ride) }, report: status.distance_m, isMoving },
        ...(status.ghost ? [{ dress: { ...ghostDress, lane: 0, cadence: isMoving ? 88 : 0 }, report: status.ghost.distance_m, isMoving }] : []),
        ...mates,
      ];
      riders.report(reports);
      distance = status.distance_m;
      markers = reports.map(({ dress, report }) => ({ metres: report, paint: dress.look.jersey })).reverse();
      figures.update(status, mates.map(({ dress, report }) => ({ name: dress.name, lead: report - distance })));
      for (const chart of charts) chart.redraw();
      play(status);
    },
    key({ key, repeat }) {
      const isSwap = key.toLowerCase() === "c";
      if (isSwap && !repeat) picture.swap();
      return isSwap;
    },
  };
}

function figurePanel() {
  const [grade, toGo, finish, gaps] = [h("b"), h("b"), h("b"), h("div", { class: "course-chips" })];
  const cells = Object.entries({ Grade: grade, "To go": toGo, "Finish in": finish }).map(([name, value]) => h("div", null, h("small", null, name), value));
  return {
    element: h("div", { class: "course-job-stack" }, h("div", { class: "course-panel course-figures" }, cells), gaps),
    /**
     * @param {Api.RouteCourse} status
     * @param {{ name: string, lead: number }[]} housemates Each one's lead is in metres.
     */
    update({ grade_percent: percent, to_go_m: metres, finish_in_s: seconds, ghost }, housemates) {
      setText(grade, `${formatNumber(percent, 1)}%`);
      setText(toGo, formatDistance(metres));
      setText(finish, formatClock(seconds));
      const chips = [
        ...(ghost ? [{ text: gapWords("Your best", ghost.gap_s), isAhead: ghost.gap_s >= 0.5 }] : []),
        ...housemates.map(({ name, lead }) => ({ text: `${name} ${formatNear(Math.abs(lead))} ${lead > 0 ? "ahead" : "behind"}`, isAhead: lead > 0 })),
      ];
      fillOnChange(gaps, chips, () => chips.map(({ text, isAhead }) => h("span", { class: "course-chip course-rival", "data-behind": String(isAhead) }, text)));
    },
  };
}
