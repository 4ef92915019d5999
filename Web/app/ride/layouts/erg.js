// The layout for a rower, a SkiErg or a BikeErg: the pace, what is left, the race, the force curve and the splits.

import { h, loadStyle } from "../../lib/dom.js";
import { curvePanel } from "../erg/curves.js";
import { ergFigures } from "../erg/figures.js";
import { raceLanes } from "../erg/race.js";
import { paceReadout, progressReadout } from "../erg/readouts.js";
import { splitsPanel } from "../erg/splits.js";
import { figureTiles } from "../readouts.js";

/** @type {import("../layouts.js").CreateLayout} */
export async function createLayout(feed, signal) {
  await loadStyle("ride/erg/erg.css");
  const tiles = figureTiles(feed, ergFigures(feed.ride.status.discipline));
  return {
    className: "on-erg",
    panels: [paceReadout(feed), progressReadout(feed), tiles.element],
    stage: [raceLanes(feed), h("div", { class: "erg-details" }, curvePanel(feed, signal), splitsPanel(feed))],
    key: tiles.key,
  };
}
