// The whole city, with what has been ridden, and the choice of where to start.

import { api } from "../../lib/api.js";
import { color, createCanvas } from "../../lib/canvas.js";
import { fill, h } from "../../lib/dom.js";
import { formatDistance, formatNumber } from "../../lib/format.js";
import { option, setOption } from "../../lib/options.js";
import { showError } from "../../lib/toast.js";
import { button } from "../../lib/ui.js";
import { startRide } from "../../start/start.js";
import { credit } from "../cards.js";
import { distance, edgesOf, fitting } from "../geometry.js";
import { drawOverview } from "../overview.js";
import { randomSeed } from "./shift.js";

/** @typedef {import("../geometry.js").Point} Point */
/** @typedef {{ point: Point, name: string }} Start */

/** @param {number[]} pair */
const asPoint = (pair) => /** @type {Point} */ (pair);
/** @param {number} id */
const startKey = (id) => `city-start-${id}`;
/**
 * Where the athlete chose to start in a city.
 * @param {number} id
 */
export const savedStart = (id) => option(startKey(id), /** @type {Start | null} */ (null));

/**
 * @param {Api.CityDetails} city
 * @param {import("../overview.js").Overview} overview
 * @param {Api.District[]} districts
 * @param {AbortSignal} signal
 */
export function cityMap(city, overview, districts, signal) {
  const { points, bounds } = overview;
  const ridden = new Set(edgesOf(city.ridden_edges));
  let start = savedStart(city.id);

  /** @type {Parameters<createCanvas>[0]} */
  function draw(context, width, height) {
    const fit = fitting(bounds, width, height);
    drawOverview(context, overview, fit, ridden);
    Object.assign(context, { fillStyle: color("--map-ridden"), globalAlpha: 0.25 });
    for (const { centre_m: [x, y], side_m: side } of districts.filter((district) => district.complete)) {
      const [[left, top], [right, bottom]] = [fit([x - side / 2, y + side / 2]), fit([x + side / 2, y - side / 2])];
      context.fillRect(left, top, right - left, bottom - top);
    }
    context.globalAlpha = 1;
    if (!start) return;
    const marker = new Path2D();
    const [x, y] = fit(start.point);
    marker.arc(x, y, 9, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: color("--accent"), strokeStyle: color("--text"), lineWidth: 3 }).fill(marker);
    context.stroke(marker);
  }

  const picture = createCanvas(draw, { label: `Map of ${city.name}`, signal, class: "lobby-map" });
  picture.element.addEventListener("click", ({ offsetX, offsetY }) => {
    const fit = fitting(bounds, picture.element.clientWidth, picture.element.clientHeight);
    const gaps = points.map((point) => distance(fit(point), [offsetX, offsetY]));
    startAt(points[gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)))], "the marker");
  });

  const where = h("div", { class: "spread lobby-start", role: "status" });
  const search = streetSearch(city.id, startAt);

  /** @type {(point: number[] | undefined, name?: string) => void} */
  function startAt(point, name = "") {
    start = point ? { point: asPoint(point), name } : null;
    setOption(startKey(city.id), start);
    showStart();
  }

  function showStart() {
    const anywhere = button("Start anywhere", () => startAt(undefined), { kind: "quiet", icon: "close" });
    fill(where, start ? [h("b", null, `You start at ${start.name}.`), anywhere] : h("p", { class: "muted" }, "Tap the map or type a street to choose where to start."));
    picture.redraw();
  }

  showStart();
  const share = formatNumber(Math.min(100, (100 * city.ridden_m) / city.distance_m), 1);
  const roam = () => startRide({ course: { kind: "roam", city_id: city.id, seed: randomSeed(), start_m: start?.point } });
  const all = `${formatDistance(city.distance_m)} of streets`;
  const explored = city.ridden_m > 0 ? `You have ridden ${share}% of ${all}.` : `${all} to explore on a real trainer.`;
  const progress = `${explored}${city.has_hills ? "" : " They ride flat until you add hills."}`;
  const footer = h("div", { class: "spread" }, h("p", { class: "muted" }, progress), button("Roam freely", roam, { icon: "bike" }));
  return { parts: [picture.element, credit(city), where, search, footer], start: () => start?.point, startAt };
}

/**
 * @param {number} id
 * @param {(point: number[], name: string) => void} onPick
 */
function streetSearch(id, onPick) {
  const input = h("input", { type: "search", placeholder: "Start on a street…", "aria-label": "Street to start on", maxlength: 100 });
  const found = h("div", { class: "row lobby-found" });

  async function look() {
    const name = input.value.trim();
    const { streets } = name ? await api.get("/api/cities/{id}/streets", { id, name }) : { streets: [] };
    if (name !== input.value.trim()) return;
    const buttons = streets.slice(0, 5).map((street) =>
      button(street.name, () => {
        input.value = "";
        fill(found);
        onPick(street.point_m, street.name);
      }),
    );
    fill(found, buttons.length > 0 ? buttons : name && h("p", { class: "muted" }, "No street here has that name. Try a part of it."));
  }

  input.addEventListener("input", () => look().catch(showError));
  input.addEventListener("keydown", ({ key }) => key === "Enter" && found.querySelector("button")?.click());
  return [input, found];
}
