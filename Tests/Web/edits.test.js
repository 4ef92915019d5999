import { duplicate, insert, move, remove, rewrite, withLength, withPower } from "../../Web/app/workouts/edits.js";
import { table } from "./table.js";

const text = "- 5m 50%\n\n3x\n- 1m 110%\n- 1m 55%\n";
const parts = { cues: "Go", length: "1m", target: "", rest: "95rpm" };
const step = (keys) => ({ line: 1, duration_s: 60, parts, ...keys });

const lifted = (keys, atStart, atEnd) => rewrite("", withPower(step(keys), atStart, atEnd)).text;
table(lifted, [
  [{ start_fraction: 1.1, end_fraction: 1.1 }, 1, 1, "- Go 1m 111% 95rpm"],
  [{ start_fraction: 0.5, end_fraction: 0.5 }, 0, 20, "- Go 1m ramp 50-70% 95rpm"],
  [{ start_fraction: 0.91, end_fraction: 0.91, margin_fraction: 0.03 }, 2, 2, "- Go 1m 90-96% 95rpm"],
  [{ start_w: 3, end_w: 3 }, -5, -5, "- Go 1m 0w 95rpm"],
]);

const resized = (keys, wanted) => withLength(step(keys), wanted).parts.length;
table(resized, [
  [{}, 1, "5s"],
  [{}, 97, "1m30s"],
  [{}, 3670, "1h1m"],
  [{ distance_m: 500 }, 1130, "1250mtr"],
]);

table(duplicate, [[text, 4, { text: "- 5m 50%\n\n3x\n- 1m 110%\n- 1m 110%\n- 1m 55%\n", line: 5 }]]);

table(remove, [
  [text, 4, { text: "- 5m 50%\n\n3x\n- 1m 55%\n", line: 0 }],
  ["- 5m 50%\n\n3x\n- 1m 110%\n\n- 2m 40%", 4, { text: "- 5m 50%\n\n- 2m 40%", line: 0 }],
]);

table(move, [
  [text, 5, 4, { text: "- 5m 50%\n\n3x\n- 1m 55%\n- 1m 110%\n", line: 4 }],
  [text, 1, 4, { text: "3x\n- 1m 110%\n- 5m 50%\n- 1m 55%\n", line: 3 }],
]);

table(insert, [
  ["", undefined, ["- 1m 60%"], { text: "- 1m 60%\n", line: 1 }],
  [text, 4, ["- 1m 60%"], { text: `${text}\n- 1m 60%\n`, line: 7 }],
]);
