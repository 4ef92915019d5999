import { changedDays, dayTitle, shortDate, weekSoFar, weekSummary } from "../../Web/app/coach/words.js";
import { table } from "./table.js";

const date = (number) => `2025-03-0${number}`;
const ill = { choice: "ill", fitness: 30 };
const coming = { name: "Waves", duration_s: 3600, load: 45, fitness: 30 };
const done = { done: [{ duration_s: 1800, load: 20 }] };

table(dayTitle, [
  [{ choice: "moved", moved_to: date(5) }, `Moved to ${shortDate(date(5))}`],
  [{ choice: "moved" }, "Moved"],
  [{ choice: "skipped" }, "Skipped"],
  [{ choice: "pinned", name: "Waves", moved_from: date(4) }, "Waves"],
  [{}, "Rest"],
]);

table(weekSummary, [
  [[ill, ill], "No training: you are ill"],
  [[ill, { choice: "away" }], "No training: you are ill or away"],
  [[{}], "No training"],
  [[done, ill], "30 min · load 20"],
]);

table(weekSoFar, [
  [[{}], "Nothing yet"],
  [[ill], "No training: you are ill"],
  [[coming], "1 h to come"],
  [[done, { ...coming, duration_s: 900 }], "30 min of 45 min · load 20"],
  [[done], "30 min · load 20"],
]);

const changes = (...days) => changedDays(days.map((day, index) => ({ ...day, day: date(index + 1) }))).map(Object.values);
table(changes, [
  [coming, ill, []],
  [{ ...ill, was: "Waves" }, [[date(1), "Off ill", "Waves"]]],
  [ill, { ...ill, was: "Waves" }, { ...ill, was: "Hills" }, [[date(1), `Off ill until ${shortDate(date(3))}`, "2 workouts"]]],
  [{ choice: "moved", was: "Waves" }, { ...coming, choice: "pinned", was: "Rest" }, [[date(1), "Rest", "Waves"], [date(2), "Waves", "rest"]]],
]);
