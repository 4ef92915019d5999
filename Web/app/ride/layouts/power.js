// A trainer's layout: power against its target, the clock, six figures and the workout's profile.

import { clockReadout, figureTiles, powerReadout } from "../readouts.js";
import { rideTrace } from "../trace.js";

/** @type {import("../layouts.js").CreateLayout} */
export function createLayout(feed, signal) {
  const tiles = figureTiles(feed);
  return {
    className: "on-trainer",
    panels: [powerReadout(feed), clockReadout(feed), tiles.element],
    stage: rideTrace(feed, signal),
    key: tiles.key,
  };
}
