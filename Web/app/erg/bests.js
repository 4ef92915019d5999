// The bests and the metres on each machine, for all time and by season.

import { fill, h, loadStyle } from "../lib/dom.js";
import { formatDate } from "../lib/format.js";
import { formatMetres, formatPace, formatTenths, paceUnit, resultText } from "../lib/pace.js";
import { bareSelect, button, card, cardWithControls, emptyState, knownStats, notice, pageHeader, table } from "../lib/ui.js";
import { chosenMachine, fetchMachines, machinePicker } from "./machines.js";

/** @typedef {import("./machines.js").Machine} Machine */

/** @type {import("../lib/page.js").Render} */
export async function render(root) {
  const [{ machines, season, isDemo }] = await Promise.all([fetchMachines(), loadStyle("erg/erg.css")]);
  const body = h("div", { class: "stack erg-bests" });

  /** @param {Machine} machine */
  function show(machine) {
    if (machine.lifetime_m > 0) return fill(body, headline(machine, season), h("div", { class: "columns" }, bestsCard(machine), seasonsCard(machine)));
    const text = "Each piece that you finish on it adds its metres here, and your fastest of each length is kept.";
    const start = button("Choose a piece", "#/", { kind: "primary" });
    return fill(body, h("div", { class: "card" }, emptyState("trophy", `Nothing on the ${machine.discipline.name} yet`, text, start)));
  }

  const machine = chosenMachine(machines);
  show(machine);
  fill(
    root,
    pageHeader("Bests", machinePicker(machines, machine, show)),
    isDemo && notice("info", "These are the demo’s results. Your own show when the demo devices are off."),
    body,
  );
}

/**
 * @param {Machine} machine
 * @param {number} season
 */
function headline({ discipline, bests, seasons, season_m: thisSeason, lifetime_m: lifetime }, season) {
  const { pace_distance_m: paceMetres = 500 } = discipline;
  const test = bests.find((best) => best.goal.distance_m === paceMetres * 4);
  const seasonBests = seasons.find((each) => each.season === season)?.bests ?? [];
  const fresh = bests.filter((best) => seasonBests.some((each) => each.activity_id === best.activity_id)).length;
  const share = fresh === 0 ? "" : `, and set ${bests.length === 1 ? `your best for ${bests[0].name}` : `${fresh} of your ${bests.length} bests`}`;
  return h(
    "section",
    { class: "card stack", "aria-label": "Metres" },
    h("p", { class: "answer" }, `Since 1 May you have done ${formatMetres(thisSeason)} on the ${discipline.name}${share}.`),
    knownStats(
      [
        ["This season", thisSeason, formatMetres],
        ["Lifetime", lifetime, formatMetres],
        [`Best ${test?.name}`, test?.duration_s, formatTenths, formatPace(test?.pace_s, paceMetres)],
      ],
      "large",
    ),
  );
}

/** @param {Machine} machine */
function bestsCard({ discipline, bests, seasons }) {
  const body = h("div", { class: "figure-table" });

  /** @param {string} key */
  function show(key) {
    const shown = seasons.find(({ season }) => String(season) === key)?.bests ?? bests;
    const rows = shown.map((best) => [
      h("a", { href: `#/activities/${best.activity_id}` }, best.name, h("small", null, formatDate(best.day))),
      h("b", null, resultText(best)),
      formatTenths(best.pace_s),
    ]);
    const none = h("p", { class: "muted" }, "None yet. A best comes from a piece of a usual length, such as 2,000 m or 30 minutes.");
    fill(body, rows.length > 0 ? table(["Piece", "Result", paceUnit(discipline.pace_distance_m)], rows) : none);
  }

  /** @type {[string, string][]} */
  const choices = seasons.map(({ season, name }) => [String(season), `Season ${name}`]);
  show("");
  return cardWithControls("Fastest", bareSelect("Season", [["", "All time"], ...choices], "", show), body);
}

/** @param {Machine} machine */
function seasonsCard({ seasons }) {
  const most = Math.max(...seasons.map((season) => season.distance_m), 1);
  const rows = seasons.map(({ name, distance_m: metres }) => {
    const style = { "--share": `${(100 * metres) / most}%`, "--zone": "var(--speed)" };
    return h("li", { style }, h("span", { class: "grow" }, name), h("b", null, formatMetres(metres)));
  });
  return card("Metres by season", h("ul", { class: "meters" }, rows), h("small", null, "A season runs from 1 May to 30 April. Metres in rests count."));
}
