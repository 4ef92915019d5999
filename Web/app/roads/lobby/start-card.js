// The start page of someone who is here to play: their city, a shift to start, and their career.

import { api } from "../../lib/api.js";
import { createCanvas } from "../../lib/canvas.js";
import { h, loadStyle } from "../../lib/dom.js";
import { option } from "../../lib/options.js";
import { button } from "../../lib/ui.js";
import { startRide } from "../../start/start.js";
import { credit } from "../cards.js";
import { edgesOf, fitting } from "../geometry.js";
import { drawOverview, loadOverview } from "../overview.js";
import { careerCard } from "./career.js";
import { savedStart } from "./city-map.js";
import { dailyButton, randomSeed, shiftCourse } from "./shift.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  const { cities } = await api.get("/api/cities");
  const { id } = cities.find((city) => city.id === option("city", 0)) ?? cities[0];
  const [city, overview, career] = await Promise.all([
    api.get("/api/cities/{id}", { id }),
    loadOverview(id),
    api.get("/api/courier"),
    loadStyle("roads/roads.css"),
    loadStyle("roads/lobby/lobby.css"),
  ]);
  const ridden = new Set(edgesOf(city.ridden_edges));
  /** @type {Parameters<createCanvas>[0]} */
  const draw = (context, width, height) => drawOverview(context, overview, fitting({ ...overview.bounds, height: overview.bounds.height / 2 }, width, height, 0), ridden);
  const course = shiftCourse(id, randomSeed(), savedStart(id)?.point);
  const shift = h(
    "section",
    { class: "card lobby-today" },
    h("div", { class: "lobby-view" }, createCanvas(draw, { label: `Map of ${city.name}`, signal }).element, credit(city)),
    h(
      "div",
      { class: "stack" },
      h("div", null, h("h2", { class: "truncate" }, `Courier in ${city.name}`), h("p", { class: "muted" }, `${course.jobs} deliveries against the clock, in about ${course.jobs * 5} minutes.`)),
      h(
        "div",
        { class: "lobby-others" },
        button("Start a shift", () => startRide({ course }), { kind: "primary", icon: "play" }),
        dailyButton(id, career.daily),
        button(cities.length > 1 ? "Towns and settings" : "Ride your own town", "#/city", { icon: "city" }),
      ),
    ),
  );
  return [shift, careerCard(career)];
}
