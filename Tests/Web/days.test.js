import { addDays, addMonths, dayAxis, dayText, lastDayOf, periodBefore, weekdayIndex, yearEarlier } from "../../Web/app/lib/days.js";
import { table } from "./table.js";

// The clocks change here on 31 March 2024, which must not move a day.
process.env.TZ = "Europe/Berlin";

table(addDays, [
  ["2024-03-30", 2, "2024-04-01"],
  ["2024-01-01", -1, "2023-12-31"],
]);

table(addMonths, [
  ["2024-01", -1, "2023-12"],
  ["2024-12", 14, "2026-02"],
]);

table(lastDayOf, [
  ["2024-02", "2024-02-29"],
  ["2100-02", "2100-02-28"],
]);

table(weekdayIndex, [
  ["2024-04-01", 0],
  ["2024-03-31", 6],
]);

table(periodBefore, [
  [{ from: "2024-03-01", to: "2024-03-10" }, { from: "2024-02-20", to: "2024-02-29" }],
  [{ from: "1970-01-05", to: "2024-03-10" }, { from: "1970-01-01", to: "1970-01-04" }],
]);

table(yearEarlier, [[{ from: "2023-12-01", to: "2024-02-29" }, { from: "2022-12-01", to: "2023-02-28" }]]);

const ticks = (from, to) => dayAxis(from, to).xTicks.map(dayText);
table(ticks, [
  ["2024-03-30", "2024-03-31", ["2024-03-30", "2024-03-31"]],
  ["2024-03-01", "2024-03-20", ["2024-03-04", "2024-03-11", "2024-03-18"]],
  ["2024-01-15", "2024-05-15", ["2024-02-01", "2024-03-01", "2024-04-01", "2024-05-01"]],
  ["2020-06-01", "2024-05-15", ["2021-01-01", "2022-01-01", "2023-01-01", "2024-01-01"]],
]);
