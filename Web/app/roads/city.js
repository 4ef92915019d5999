// Chooses a city and a game in it, and shows its scoreboard.

import { api } from "../lib/api.js";
import { createCanvas } from "../lib/canvas.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatDate, formatDistance, formatNumber } from "../lib/format.js";
import { preference, setPreference } from "../lib/preferences.js";
import { button, card, field, pageHeader, segmented, select, table } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { credit, editButtons, uploader } from "./cards.js";
import { boundsOf, edgesOf, fitting, pathOf } from "./geometry.js";
import { stroke } from "./sprites.js";

/** @typedef {Api.CityDetails} City */

const randomSeed = () => 1 + Math.floor(Math.random() * 9999);

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  await loadStyle("roads/roads.css");
  const body = h("div", { class: "road-city" });
  const upload = uploader("Import a map", "/api/cities", ({ id }) => show(id), signal);

  /** @param {number} wanted */
  async function show(wanted) {
    const { cities } = await api.get("/api/cities");
    const { id } = cities.find((city) => city.id === wanted) ?? cities[0];
    setPreference("city", id);
    const [city, { streets }] = await Promise.all([api.get("/api/cities/{id}", { id }), api.get("/api/cities/{id}/overview", { id })]);
    const chooser = select(cities.map((other) => [String(other.id), other.name]), String(id), (value) => show(Number(value)));
    chooser.setAttribute("aria-label", "City");
    const loss = "Its scores and ridden streets go too.";
    const edits = !city.built_in && editButtons("/api/cities/{id}", city, loss, () => show(id));
    const map = h("section", { class: "card stack" }, h("div", { class: "road-title" }, chooser, edits), mapParts(city, streets, signal));
    const [game, scores] = await gameCards(city);
    fill(body, map, game, scores, extractHelp());
  }

  await show(preference("city", 0));
  fill(root, pageHeader("City", upload.controls), upload.messages, body);
}

/**
 * @param {City} city
 * @param {Api.CityOverviewStreet[]} streets
 * @param {AbortSignal} signal
 */
function mapParts(city, streets, signal) {
  const bounds = boundsOf(streets.flatMap((street) => street.line_m));
  const ridden = new Set(edgesOf(city.ridden_edges));
  /** @type {Parameters<createCanvas>[0]} */
  function draw(context, width, height) {
    const fit = fitting(bounds, width, height);
    const [minor, major, done] = [new Path2D(), new Path2D(), new Path2D()];
    for (const { edge, layer, line_m: line } of streets) {
      pathOf(line.map(fit), ridden.has(edge) ? done : layer === "avenue" ? major : minor);
    }
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    stroke(context, minor, "--line-strong", 1.2);
    stroke(context, major, "--muted", 2);
    stroke(context, done, "--map-ridden", 2.5);
  }
  const picture = createCanvas(draw, { label: `Map of ${city.name}`, signal, class: "road-overview" });
  const share = formatNumber(Math.min(100, (100 * city.ridden_m) / city.distance_m), 1);
  const roam = () => startRide({ course: { kind: "roam", city_id: city.id, seed: randomSeed() } });
  return [
    picture.element,
    credit(city),
    h(
      "div",
      { class: "spread" },
      h("p", { class: "muted" }, `You have ridden ${share}% of ${formatDistance(city.distance_m)} of streets.`),
      button("Roam freely", roam, { icon: "bike" }),
    ),
  ];
}

/**
 * The card that starts a shift, and the scoreboard for shifts of that length.
 * @param {City} city
 */
async function gameCards(city) {
  let jobs = preference("shift-jobs", 6);
  const seed = h("input", { type: "number", min: 0, max: 999999999, step: 1, required: true, value: randomSeed() });
  const board = h("div");
  const play = (/** @type {number} */ number) => startRide({ course: { kind: "courier", city_id: city.id, seed: number, jobs } });

  async function showScores() {
    const { scores } = await api.get("/api/cities/{id}/scores", { id: city.id, jobs });
    const rows = scores.map((score, index) => [
      index + 1,
      h("span", { title: formatDate(score.start) }, score.athlete),
      h("b", null, score.score),
      `${score.on_time}/${score.jobs}`,
      button(`Shift ${score.seed}`, () => play(score.seed), { kind: "quiet", icon: "play" }),
    ]);
    const empty = h("p", { class: "muted" }, `Nobody has finished a shift of ${jobs} jobs here yet. Rides on demo devices don't count.`);
    fill(board, rows.length ? table(["", "Courier", "Coins", "On time", "Play it"], rows) : empty);
  }

  /** @type {[string, string][]} */
  const lengths = [3, 6, 12].map((count) => [String(count), `${count} jobs`]);
  const length = segmented("Length of the shift", lengths, String(jobs), (value) => {
    jobs = Number(value);
    setPreference("shift-jobs", jobs);
    return showScores();
  });
  await showScores();
  return [
    card(
      "Courier shift",
      h("p", null, "Ride easy to each parcel, then race it to its address. Deadlines follow your FTP, and early deliveries earn tips. A job takes about five minutes."),
      h("p", { class: "muted" }, "Pick a turn with a tap, or with ← and →. With no choice you go straight on, and ↓ turns round."),
      length,
      field("Shift number", seed, "The same number gives anyone the same jobs."),
      button("Start the shift", () => seed.reportValidity() && play(seed.valueAsNumber), { kind: "primary", icon: "play" }),
    ),
    card("Scoreboard", board),
  ];
}

function extractHelp() {
  /** @type {(text: string, href: string) => HTMLElement} */
  const link = (text, href) => h("a", { href, target: "_blank", rel: "noopener" }, text);
  return card(
    "Ride your own town",
    h("p", null, "For a neighbourhood, open ", link("openstreetmap.org/export", "https://www.openstreetmap.org/export"), ", zoom to it and press Export."),
    h(
      "p",
      null,
      "For a whole city, mark it at ",
      link("extract.bbbike.org", "https://extract.bbbike.org/"),
      " and choose the PBF format, or take a small region from ",
      link("Geofabrik", "https://download.geofabrik.de/"),
      ".",
    ),
    h("p", null, "Drop the .osm or .osm.pbf file on this page. After that, no network is needed."),
  );
}
