// Boxing on the start page. It leads with today's class for a coach, and is a link for others.

import { currentAthlete } from "../lib/athlete.js";
import { outing } from "./outing.js";

export async function card() {
  if (currentAthlete().areas?.[0] === "boxing") return (await import("../reflex/today.js")).card();
  return outing("target", "Run a drill", "Punch the target that lights", "#/reflex");
}
