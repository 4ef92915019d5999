// The courier game on the start page. It leads with a shift for a player, and is a link for others.

import { currentAthlete } from "../lib/athlete.js";
import { outing } from "./outing.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  if (currentAthlete().areas?.[0] === "game") return (await import("../roads/lobby/start-card.js")).card(signal);
  return outing("city", "Play courier", "Deliveries against the clock", "#/city");
}
