// The City page: where to ride, which shift, and what the athlete has earned.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { option, setOption } from "../lib/options.js";
import { bareSelect, pageHeader } from "../lib/ui.js";
import { editButtons, terrainButton, uploader } from "./cards.js";
import { careerCard } from "./lobby/career.js";
import { cityMap } from "./lobby/city-map.js";
import { districtCard } from "./lobby/districts.js";
import { scoreboard } from "./lobby/scoreboard.js";
import { seedInput, shiftCard } from "./lobby/shift.js";
import { townFetcher } from "./lobby/towns.js";
import { loadOverview } from "./overview.js";

/** @type {import("../lib/page.js").Render} */
export async function render(root, _params, signal) {
  await Promise.all([loadStyle("roads/roads.css"), loadStyle("roads/lobby/lobby.css")]);
  const body = h("div", { class: "lobby" });
  const upload = uploader("Import a map", add, signal);
  const towns = townFetcher(show, upload.choose, signal);
  // It outlasts a change of city, since housemates agree on it.
  const seed = seedInput();

  /** @param {File} file A map, or terrain for the city that is shown. */
  async function add(file) {
    if (/^[NS]\d\d[EW]\d\d\d|\.hgt/i.test(file.name)) return addTerrain(file);
    return show((await api.post("/api/cities", file, { name: file.name })).id);
  }

  /** @param {File} file */
  async function addTerrain(file) {
    const id = option("city", 0);
    await api.post("/api/cities/{id}/terrain", file, { id, name: file.name });
    await show(id);
  }

  /** @param {number} wanted */
  async function show(wanted) {
    const { cities } = await api.get("/api/cities");
    const { id } = cities.find((city) => city.id === wanted) ?? cities[0];
    setOption("city", id);
    const [city, overview, districts, career] = await Promise.all([
      api.get("/api/cities/{id}", { id }),
      loadOverview(id),
      api.get("/api/cities/{id}/districts", { id }).catch(() => undefined),
      api.get("/api/courier"),
    ]);
    const chooser = bareSelect("City", cities.map((other) => [String(other.id), other.name]), String(id), (value) => show(Number(value)));
    const edits = !city.built_in && [
      terrainButton(city.has_hills ? "Replace the hills" : "Add hills", city.has_hills, addTerrain, city.terrain_squares),
      editButtons("/api/cities/{id}", city, "Its scores and ridden streets go too.", () => show(id)),
    ];
    const map = cityMap(city, overview, districts?.districts ?? [], signal);
    const board = scoreboard(id);
    const shift = await shiftCard(id, seed, career.daily, map.start, board.show);
    if (option("city", 0) !== id) return;
    fill(
      body,
      shift,
      h("section", { class: "card stack lobby-city" }, h("div", { class: "road-title" }, chooser, edits), map.parts),
      careerCard(career),
      districts && districts.total > 0 && districtCard(districts, map.startAt),
      board.element,
    );
  }

  await show(option("city", 0));
  fill(root, pageHeader("City", towns.button, upload.controls), towns.progress, upload.messages, body);
}
