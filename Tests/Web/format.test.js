import {
  effortLength,
  formatChange,
  formatClock,
  formatDistance,
  formatDuration,
  formatHours,
  formatNumber,
  sentence,
} from "../../Web/app/lib/format.js";
import { table } from "./table.js";

table(formatClock, [
  [59.6, "1:00"],
  [3725, "1:02:05"],
  [-4, "-0:04"],
  [-0.2, "0:00"],
  [null, "–"],
]);

table(formatDuration, [
  [59.4, "59 s"],
  [59.5, "1 min"],
  [3599, "1 h"],
  [4500, "1 h 15 min"],
  [undefined, "–"],
]);

table(formatNumber, [
  [-0.04, 1, "%", "0.0%"],
  [0, 0, "W", "0 W"],
  [NaN, 0, "W", "–"],
  [Infinity, 0, "W", "–"],
]);

table(formatChange, [
  [12, 0, "W", "+12 W"],
  [-3.2, 0, "%", "−3%"],
  [-0.4, 0, "", "±0"],
  [NaN, 0, "", "–"],
]);

table(formatHours, [[3590, "1:00"]]);

table(effortLength, [
  [15, "15 s"],
  [90, "1:30"],
  [1200, "20 min"],
  [7200, "2 h"],
]);

table(formatDistance, [[12345, "12.3 km"]]);

table(sentence, [
  ["hci0 is off", "hci0 is off."],
  ["ride.fit is empty", "ride.fit is empty."],
  ["the disk is full", "The disk is full."],
  [new Error("is it on?"), "Is it on?"],
]);
