// How a shift went: its medal and pay, the map with its stops, each job, and the way to the next shift.

import { api } from "../lib/api.js";
import { color, createCanvas, font } from "../lib/canvas.js";
import { h } from "../lib/dom.js";
import { formatChange, formatClock, formatDistance, formatNumber } from "../lib/format.js";
import { button, stat } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { confetti, medalBadge, starRow } from "./awards.js";
import { credit } from "./cards.js";
import { boundsOf, fitting, pathOf } from "./geometry.js";
import { drawOverview, loadOverview } from "./overview.js";
import { parcels } from "./parcels.js";
import { oval, stroke } from "./sprites.js";

const outcomePaints = { on_time: "--good", late: "--warning", lost: "--danger" };

/**
 * @param {Api.CourseResult} result
 * @param {AbortSignal} signal
 */
export async function shiftResult(result, signal) {
  const { seed, medal, complete, deliveries = [], bonuses = [], again, next, place } = result;
  const title = `Shift ${seed} ${complete ? "finished" : "ended early"}`;
  const notes = [medal && `A ${medal} medal`, result.difficulty, result.flat && "ridden without hills", !result.counts && "demo rides set no records"];
  return h(
    "section",
    { class: "card shift-result" },
    h(
      "header",
      null,
      medal && h("div", { class: "shift-medal" }, medalBadge(medal), confetti()),
      h("div", { class: "grow" }, h("h2", null, title), h("p", { class: "muted" }, notes.filter(Boolean).join(" · "))),
      h(
        "div",
        { class: "shift-actions" },
        next && button("Next shift", () => startRide({ course: next }), { kind: "primary", icon: "play" }),
        again && !result.workout && button("Ride it again", () => startRide({ course: again }), { icon: "repeat" }),
        button("Scoreboard", "#/city", { icon: "trophy" }),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "stats" },
        stat("Coins", formatNumber(result.coins ?? result.score)),
        result.stars !== undefined && stat("Stars", formatNumber(result.stars)),
        stat("On time", `${result.on_time}/${result.jobs}`),
        place !== undefined && stat("Place", `#${place}`),
        stat("New streets", formatDistance(result.new_m)),
      ),
      h("ol", { class: "shift-jobs", "aria-label": "Jobs" }, deliveries.map(jobRow)),
      bonuses.map(({ label, coins }) => h("p", { class: "spread" }, label, h("b", null, formatChange(coins)))),
      rankBar(result),
    ),
    await shiftMap(result, signal),
  );
}

/**
 * @param {Api.Delivery} delivery
 * @param {number} index
 */
function jobRow({ kind, address, outcome, stars, coins, spare_s: spare = 0 }, index) {
  const timing = outcome === "lost" ? "lost" : `${formatClock(Math.abs(spare))} ${outcome === "late" ? "late" : "to spare"}`;
  return h(
    "li",
    null,
    h("i", { style: { background: `var(${outcomePaints[outcome]})` } }, index + 1),
    h("span", { class: "grow" }, h("b", { class: "truncate" }, address), h("small", null, `${parcels[kind].name} · ${timing}`)),
    starRow(stars),
    h("b", null, formatChange(coins)),
  );
}

/** @param {Api.CourseResult} result */
function rankBar({ rank, purse, promoted }) {
  if (!rank) return undefined;
  const toNext = rank.next_name ? `It left you ${formatNumber(rank.to_next)} coins from ${rank.next_name}. ` : "";
  return h(
    "div",
    { class: "shift-rank" },
    h("b", null, promoted ? `Promoted to ${rank.name}!` : rank.name),
    h("progress", { value: rank.fraction, "aria-label": "The way to the next rank" }),
    h("small", null, `${toNext}Your purse now holds ${formatNumber(purse)}.`),
  );
}

/**
 * @param {Api.CourseResult} result
 * @param {AbortSignal} signal
 */
async function shiftMap({ city_id: id = 0, track_m: track = [], deliveries = [] }, signal) {
  if (track.length < 2) return undefined;
  const [city, overview] = await Promise.all([api.get("/api/cities/{id}", { id }), loadOverview(id)]);
  const ridden = boundsOf([...track, ...deliveries.map((delivery) => delivery.point_m)]);
  // The overview is too rough to be seen from nearer.
  const bounds = { ...ridden, width: Math.max(ridden.width, overview.bounds.width / 8) };
  /** @type {Parameters<createCanvas>[0]} */
  function draw(context, width, height) {
    const fit = fitting(bounds, width, height, 32);
    Object.assign(context, { lineCap: "round", lineJoin: "round", font: font(14, 750), textAlign: "center", textBaseline: "middle" });
    drawOverview(context, overview, fit);
    stroke(context, pathOf(track.map(fit)), "--map-halo", 7);
    stroke(context, pathOf(track.map(fit)), "--map-deliver", 4);
    oval(context, fit(track[0]), "--text", 6);
    deliveries.forEach(({ point_m: point, outcome }, index) => {
      const [x, y] = fit(point);
      oval(context, [x, y], "--surface", 15);
      oval(context, [x, y], outcomePaints[outcome], 12.5);
      context.fillStyle = color("--surface");
      context.fillText(String(index + 1), x, y + 1);
    });
  }
  return h("div", { class: "shift-map" }, createCanvas(draw, { label: `The shift's way through ${city.name}`, signal }).element, credit(city));
}
