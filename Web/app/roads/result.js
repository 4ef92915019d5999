// The card that opens a ride's summary, and says how its route or its shift went.

import { api } from "../lib/api.js";
import { h, loadStyle } from "../lib/dom.js";
import { formatClock, formatDistance } from "../lib/format.js";
import { button, card, stat } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { shiftResult } from "./shift-result.js";

/**
 * @param {Api.JudgedActivity} ride
 * @param {AbortSignal} signal
 */
export async function roadResult({ id, setting }, signal) {
  /** @type {Api.CourseResult} */
  const result = setting === "virtual" ? await api.get("/api/activities/{id}/course", { id }) : {};
  const { kind, route_id } = result;
  if (!kind) return undefined;
  if (kind === "courier") return Promise.all([loadStyle("roads/roads.css"), loadStyle("roads/result.css")]).then(() => shiftResult(result, signal));
  const [title, figures] = kind === "route" ? routeFigures(result) : ["In the city", { "New streets": formatDistance(result.new_m) }];
  return card(
    title,
    h("div", { class: "stats" }, Object.entries(figures).map(([name, value]) => stat(name, value))),
    kind === "route" && h("div", { class: "row" }, button("Ride it again", () => startRide({ course: { kind, route_id } }), { icon: "repeat" })),
  );
}

/**
 * @param {Api.CourseResult} result
 * @returns {[title: string, figures: Record<string, string>]}
 */
function routeFigures({ time_s: time = NaN, earlier_best_s: best, counts }) {
  if (best === undefined) return ["Route finished", { Time: formatClock(time) }];
  const gap = { [time < best ? "Faster by" : "Slower by"]: formatClock(Math.abs(time - best)) };
  const title = time < best && counts ? "A new best on this route" : "Route finished";
  return [title, { Time: formatClock(time), "Best before": formatClock(best), ...gap }];
}
