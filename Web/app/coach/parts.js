// The small blocks that the coach's pages share.

import { api } from "../lib/api.js";
import { leadingArea } from "../lib/areas.js";
import { unlockSound } from "../lib/audio.js";
import { h } from "../lib/dom.js";
import { formatNumber, isKnown } from "../lib/format.js";
import { workoutZones } from "../lib/zones.js";
import { rowingModel } from "../start/demo-machine.js";
import { startRide, strapSport } from "../start/start.js";
import { lengthAndLoad } from "./words.js";

/** @typedef {Api.CoachDay} Day */

/** @param {Day} day */
export function zoneBadge({ zone, level }) {
  if (!zone) return false;
  const words = workoutZones[zone].name + (isKnown(level) ? ` · level ${formatNumber(level, 1)}` : "");
  return h("span", { class: "badge swatch", style: { "--swatch": workoutZones[zone].color } }, words);
}

/** @param {Day} day Links to what was done on it. */
export function doneList({ done = [] }) {
  const rows = done.map((session) =>
    h("a", { href: `#/activities/${session.activity_id}` }, h("h3", { class: "grow truncate" }, session.name), h("small", null, lengthAndLoad(session))),
  );
  return rows.length > 0 && h("div", { class: "list" }, rows);
}

/** @param {Day} day */
export async function startDay({ workout_id, route_id, event_id }) {
  if (isKnown(route_id)) return startRide({ course: { kind: "route", route_id } });
  unlockSound();
  const added = isKnown(event_id) ? await api.post("/api/intervals/week/{event_id}", {}, { event_id }) : undefined;
  const { id, sport, is_by_heart_rate } = await api.get("/api/workouts/{id}", { id: added?.workout_id ?? workout_id ?? "" });
  if (is_by_heart_rate && leadingArea().id === "heart_rate") return startRide({ workout_id: id, sport: strapSport() });
  return startRide({ workout_id: id }, sport === "rowing" ? rowingModel() : undefined);
}

/** @param {Api.TodayReport["levels"]} levels */
export function levelMeters(levels) {
  const rows = levels.map(({ zone, level }) => {
    const style = { "--zone": workoutZones[zone].color, "--share": `${level * 10}%` };
    return h("li", { style }, h("span", { class: "grow" }, workoutZones[zone].name), h("b", null, formatNumber(level, 1)));
  });
  return h("ul", { class: "meters", "aria-label": "Your levels" }, rows);
}
