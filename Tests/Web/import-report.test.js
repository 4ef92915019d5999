import { emptyReport, isList, planImport, summarise } from "../../Web/app/transfer/report.js";
import { table } from "./table.js";

table(isList, [
  ["export_1/activities.csv", true],
  ["Activities (1).csv", true],
  ["mine/watthouse.json", true],
  ["activities/1.csv", false],
]);

/** The order of sending, with a `?` on those that may be unrelated. */
function sendingOrder(paths) {
  const { toSend } = planImport(paths.split(" ").map((path) => ({ path })));
  return toSend.map(({ path, mayBeUnrelated }) => path + (mayBeUnrelated ? "?" : "")).join(" ");
}

table(sendingOrder, [
  ["e/activities/1.fit e/media/a.JPG e/activities.csv", "e/activities.csv? e/activities/1.fit?"],
  ["1.fit bikes.csv activities.csv", "activities.csv? 1.fit? bikes.csv?"],
  ["1.fit a.jpg", "1.fit a.jpg"],
  ["activities.csv", "activities.csv"],
]);

function summary(counts) {
  return summarise({ ...emptyReport(), ...counts });
}

table(summary, [
  [{}, "Found no workout, route, activity or street map."],
  [{ failed: 1 }, ""],
  [{ listed: 2 }, "The list describes 2 files: add the activities folder next."],
  [{ listed: 1, duplicates: 1, items: [{ file: "1.fit" }] }, "1 was already here."],
  [{ boxers: 12, drill_results: 1 }, "Added 12 boxers, 1 drill result."],
  [{ duplicates: 12 }, "12 were already here."],
  [{ dated_values: 3, ignored: 1 }, "Added 3 dated values such as FTP and weight. Skipped 1 unrelated file."],
]);
