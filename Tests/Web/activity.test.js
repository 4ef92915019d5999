import { flatten, grades, lastIndexUpTo, roundLength } from "../../Web/app/activity/track.js";
import { activityTitle, lapNames, recordingContents, verdict } from "../../Web/app/activity/words.js";
import { sportOf } from "../../Web/app/lib/sports.js";
import { table } from "./table.js";

table(activityTitle, [
  [{ name: "Hills", sport: "cycling" }, "Hills"],
  [{ sport: "cycling" }, "Ride"],
  [{ sport: "running" }, "Run"],
  [{ sport: "cross_country_skiing" }, "Cross country skiing"],
  [{ sport: "generic" }, "Activity"],
  [{ sport: "cycling", start: "2024-03-01T07:30:00" }, "Morning ride"],
  [{ sport: "rowing", start: "2024-03-01T18:00:00" }, "Evening row"],
  [{ sport: "generic", start: "2024-03-01T01:00:00" }, "Night activity"],
  [{ sport: "running", start: "2024-03-01T12:00:00", origin: "typed" }, "Run"],
]);

const [easy, hard] = [{ is_work: false }, { is_work: true }];
table(lapNames, [
  [[easy, easy, hard, easy, hard, easy], ["Warm-up", "Warm-up", "Work", "Rest", "Work", "Cool-down"]],
  [[easy, { ...hard, round: 1 }, easy, { ...hard, round: 2 }, easy], ["Get ready", "Round 1", "Rest", "Round 2", "Recover"]],
]);

const zones = (...minutes) => ({ zones: minutes.map((each) => ({ duration_s: each * 60 })) });
const verdictOn = (keys) => verdict({ sport: "cycling", moving_s: 3600, load_kind: "power", distributions: {}, ...keys });
table(verdictOn, [
  [{ planned: { done_percent: 100, on_target_percent: 94 } }, "Workout complete, on target 94% of the time."],
  [{ planned: { done_percent: 62 } }, "You did 62% of the workout."],
  [{ zone: 5, distributions: { power: zones(30, 15, 0, 0, 14, 1, 0) } }, "A VO2 max ride, with 15 min in zone 5 or above."],
  [{ zone: 2, distributions: { power: zones(6, 48, 6, 0, 0, 0, 0) } }, "An endurance ride, 90% of it easy."],
  [
    { sport: "running", zone: 5, load_kind: "heart_rate", distributions: { heart_rate: zones(0, 10, 20, 20, 10) } },
    "A VO2 max run, with 10 min in zone 5.",
  ],
  [{ sport: "strength" }, "A strength session of 1 h."],
]);

table(recordingContents, [
  [{ max_power_w: 400, average_heart_rate_bpm: 140, ascent_m: 90 }, "power, heart rate and heights"],
  [{ max_power_w: 0, average_heart_rate_bpm: 140 }, "heart rate"],
  [{ totals_only: true, average_heart_rate_bpm: 140 }, "totals only"],
  [{}, "time only"],
]);

const speedText = (sport, metresPerSecond) => sportOf(sport).speed.format(metresPerSecond);
table(speedText, [
  ["cycling", 10, "36.0 km/h"],
  ["rowing", 500 / 120, "2:00 /500m"],
  ["running", 1000 / 270, "4:30 /km"],
  ["running", 0, "–"],
]);

const lastPoint = (latitudes, longitudes) => flatten(latitudes, longitudes)[1].map(Math.round);
table(lastPoint, [
  [[60, 60.01], [10, 10.02], [1112, 1112]],
  [[0, 0], [179.99, -179.99], [2224, 0]],
]);

table(grades, [
  [[0, 100, 200, 300], [0, 10, 20, 20], [10, 10, 5, 0]],
  [[0, 100], [null, 5], [NaN, NaN]],
]);

table(roundLength, [
  [7.3, 5],
  [0.3, 0.2],
  [100, 100],
]);

table(lastIndexUpTo, [
  [[0, 5, 10], 7, 1],
  [[0, 5, 10], 99, 2],
  [[3, 5], 0, 0],
]);
