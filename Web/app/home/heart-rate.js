// Heart rate on the start page: the live rate, a session in any sport, the round timer and the morning reading.

import { editZones, startRoundTimer } from "../heart/forms.js";
import { liveHeartRate } from "../heart/live.js";
import { heartRateReport } from "../heart/report.js";
import { api } from "../lib/api.js";
import { leadingArea } from "../lib/areas.js";
import { h, loadStyle } from "../lib/dom.js";
import { formatNumber, isKnown } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { sportChoices } from "../lib/sports.js";
import { button, cardWithControls, field, select } from "../lib/ui.js";
import { chooseStrapSport, startRide, strapSport, strapSports } from "../start/start.js";
import { workoutCard } from "../workouts/details.js";
import { outing, outingRow } from "./outing.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  const isLeading = leadingArea().id === "heart_rate";
  const [report, workouts] = await Promise.all([heartRateReport(), isLeading && workoutGrid(signal), loadStyle("heart/heart.css")]);
  const zones = button("Your zones", async () => (await editZones()) && redrawPage(), { kind: "quiet", icon: "edit" });
  const sport = select(sportChoices(strapSports), strapSport(), chooseStrapSport);
  const start = button("Start session", () => startRide({ sport: sport.value }), { kind: isLeading ? "primary" : undefined, icon: "play" });
  return [
    cardWithControls(
      "Heart rate",
      zones,
      await liveHeartRate(report.zone_tops_bpm, signal),
      report.is_assumed && h("small", null, "These are the zones of a 40-year-old. Give your age under Your zones."),
      h("div", { class: "heart-start" }, field("Sport", sport), start),
    ),
    outingRow(outing("clock", "Round timer", "Rounds and rests, with a bell", startRoundTimer), outing("chart", "Morning reading", readingText(report), "#/morning")),
    workouts,
  ];
}

/** @param {Api.HeartRateReport} report */
function readingText({ readings, today }) {
  const reading = readings.find(({ day }) => day === today);
  if (!reading) return "Two minutes show how rested you are";
  const variability = isKnown(reading.rmssd_ms) && !reading.is_doubtful ? ` · ${formatNumber(reading.rmssd_ms, 0, "ms")}` : "";
  return `Today: ${formatNumber(reading.resting_heart_rate_bpm, 0, "bpm")}${variability}`;
}

/** @param {AbortSignal} signal */
async function workoutGrid(signal) {
  const [{ workouts }] = await Promise.all([api.get("/api/workouts", { built_in: true, limit: 200 }), loadStyle("workouts/workouts.css")]);
  const cards = workouts.filter((workout) => workout.is_by_heart_rate).map((workout) => workoutCard(workout, signal, redrawPage, strapSport));
  return h("section", { class: "stack" }, h("h2", null, "Heart rate workouts"), h("div", { class: "grid heart-workouts" }, cards));
}
