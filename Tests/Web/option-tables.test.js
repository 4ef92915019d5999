import { formerOptions, mergeOptions, withoutOptions } from "../../Web/app/lib/option-tables.js";
import { table } from "./table.js";

table(mergeOptions, [[{ 1: { a: "1", b: "2" }, 2: { a: "3" } }, { 1: { b: "4" } }, { 1: { a: "1", b: "4" }, 2: { a: "3" } }]]);

table(withoutOptions, [
  [{ 1: { a: "1" } }, { 1: { a: "1" } }, {}],
  // These were changed while the first ones were on their way.
  [{ 1: { a: "2", b: "1" }, 2: { a: "1" } }, { 1: { a: "1", b: "1" } }, { 1: { a: "2" }, 2: { a: "1" } }],
]);

const kept = { 1: { speech: "false" }, 2: {} };

table(formerOptions, [
  [[["ride-options-2", "{}"]], kept, { table: { 2: { "ride-options": "{}" } }, keys: ["ride-options-2"] }],
  [[["erg-pacing-1-rowing", "{}"]], kept, { table: { 1: { "erg-pacing-rowing": "{}" } }, keys: ["erg-pacing-1-rowing"] }],
  [[["speech", "true"]], kept, { table: { 2: { speech: "true" } }, keys: ["speech"] }],
  [[["ride-options-3", "{}"], ["beeps", "{"]], kept, { table: {}, keys: ["ride-options-3", "beeps"] }],
  [[["athlete", "2"], ["course-view", '"map"'], ["workout-draft-1", "{}"]], kept, { table: {}, keys: [] }],
]);
