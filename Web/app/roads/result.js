// The card on a ride's summary that says how its route or its shift went.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { formatClock, formatDistance } from "../lib/format.js";
import { button, card, stat } from "../lib/ui.js";
import { startRide } from "../start/start.js";

/** @param {Api.JudgedActivity} ride */
export async function roadResult({ id, setting }) {
  /** @type {Api.CourseResult} */
  const result = setting === "virtual" ? await api.get("/api/activities/{id}/course", { id }) : {};
  if (!result.kind) return undefined;
  const { kind, route_id, city_id, seed, jobs } = result;
  const [title, figures] = kind === "route" ? routeFigures(result) : cityFigures(result);
  const again = () => startRide({ course: { kind, route_id, city_id, seed, jobs } });
  return card(
    title,
    h("div", { class: "stats" }, Object.entries(figures).map(([name, value]) => value && stat(name, value))),
    h(
      "div",
      { class: "row" },
      kind !== "roam" && button("Ride it again", again, { icon: "repeat" }),
      kind === "courier" && button("Scoreboard", "#/city", { icon: "trophy" }),
    ),
  );
}

/** @typedef {[title: string, figures: Record<string, string | false>]} Figures */

/**
 * @param {Api.CourseResult} result
 * @returns {Figures}
 */
function routeFigures({ time_s: time = NaN, earlier_best_s: best, counts }) {
  if (best === undefined) return ["Route finished", { Time: formatClock(time) }];
  const gap = { [time < best ? "Faster by" : "Slower by"]: formatClock(Math.abs(time - best)) };
  const title = time < best && counts ? "A new best on this route" : "Route finished";
  return [title, { Time: formatClock(time), "Best before": formatClock(best), ...gap }];
}

/**
 * @param {Api.CourseResult} result
 * @returns {Figures}
 */
function cityFigures({ new_m: metres, seed, jobs, on_time: onTime, score, place }) {
  const streets = { "New streets": formatDistance(metres) };
  if (score === undefined) return ["In the city", streets];
  const shift = { Coins: String(score), "On time": `${onTime}/${jobs}`, Place: place !== undefined && `#${place}` };
  return [`Shift ${seed} finished`, { ...shift, ...streets }];
}
