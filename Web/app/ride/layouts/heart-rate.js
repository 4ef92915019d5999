// The layout where the heart rate leads.

import { h } from "../../lib/dom.js";
import { heartRateFigures, heartRateReadout, loadHeartRateStyles, roundReadout, timeInZones } from "../heart-rate-readouts.js";
import { heartRateTrace } from "../heart-rate-trace.js";
import { clockReadout } from "../readouts.js";

/** @type {import("../layouts.js").CreateLayout} */
export async function createLayout(feed, signal) {
  await loadHeartRateStyles();
  const hasRounds = Boolean(feed.ride.status.heart_rate?.round);
  return {
    className: `on-strap ${hasRounds ? "in-rounds" : ""}`,
    panels: [heartRateReadout(feed), hasRounds ? roundReadout(feed) : clockReadout(feed), heartRateFigures(feed)],
    stage: h("div", { class: "strap-stage" }, heartRateTrace(feed, signal), timeInZones(feed)),
  };
}
