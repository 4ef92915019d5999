// Cycling on the start page: a few workouts, and the routes.

import { words } from "../lib/areas.js";
import { startRide } from "../start/start.js";
import { outing, outingRow } from "./outing.js";
import { workoutChooser } from "./workouts.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  // Where riding leads the page, this button is in its header.
  const free = words().session !== "ride" && outing("bike", "Free ride", "No targets", () => startRide({}));
  const route = outing("mountain", "Ride a route", "Real roads, with their hills", "#/routes");
  return [await workoutChooser(signal), outingRow(free, route)];
}
