import assert from "node:assert/strict";
import test from "node:test";
import { describeStep, inWatts, spokenStep } from "../../Web/app/lib/step-words.js";
import { effortNumbers, foldRepeats, layOutSteps, placeInWorkout } from "../../Web/app/lib/steps.js";
import { table } from "./table.js";

const at = (start, end = start) => ({ duration_s: 60, start_fraction: start / 100, end_fraction: end / 100 });
const rest = { duration_s: 60, role: "rest" };
const free = { duration_s: 60 };

table(layOutSteps, [
  [
    [{ duration_s: 30, start_w: 100, end_w: 300 }, { distance_m: 400 }],
    200,
    [
      { from: 0, to: 30, start: 0.5, end: 1.5, hasTarget: true },
      { from: 30, to: 130, start: 0.6, end: 0.6, hasTarget: false },
    ],
  ],
]);

table(effortNumbers, [
  [[at(45, 80), at(55), at(100), at(55), at(100), at(55, 40)], 200, [0, 0, 1, 0, 2, 0]],
  [[at(92), at(107), at(92), at(107), at(55), at(92), at(107)], 200, [1, 1, 1, 1, 0, 2, 2]],
  [[at(67), at(75), at(67)], 200, [0, 0, 0]],
  [[free, rest, free, rest, free], 200, [1, 0, 2, 0, 3]],
  [[free, at(110), rest, at(110), rest, free], 200, [0, 1, 0, 2, 0, 0]],
]);

/** Efforts as `[seconds, percent]`, each after an easy step. Gives the number of each. */
const numbered = (...efforts) => {
  const steps = efforts.flatMap(([duration_s, percent, full_duration_s]) => [at(50), { ...at(percent), duration_s, full_duration_s }]);
  return effortNumbers(steps, 200).filter((_, index) => index % 2).join("");
};
table(numbered, [
  [[30, 95], [30, 95], [300, 90], [300, 90], [300, 90], [300, 90], "001234"],
  [[30, 110], [30, 110], [30, 120], [30, 120], [30, 120], "00123"],
  [[30, 95], [30, 95], [2, 90, 300], [300, 90], "0012"],
  [[60, 115], [180, 110], [300, 105], [180, 110], [60, 115], "12345"],
  [[60, 105], [60, 105], [15, 150], [15, 150], "1234"],
  [[30, 120], [30, 130], [30, 140], "123"],
]);

const twoEfforts = [0, 1, 0, 2, 0];
table(placeInWorkout, [
  [twoEfforts, 0, "Warm-up"],
  [twoEfforts, 1, "Effort 1 of 2"],
  [twoEfforts, 2, "Rest · 1 to go"],
  [twoEfforts, 3, "Effort 2 of 2"],
  [twoEfforts, 4, "Cool-down"],
  [[0, 1, 0], 1, "Step 2 of 3"],
]);

const folded = (letters) => foldRepeats([...letters]).map(({ count, items }) => count + items.join(""));
table(folded, [
  ["", []],
  ["wabababc", ["1w", "3ab", "1c"]],
  ["aaaa", ["4a"]],
  ["ababa", ["2ab", "1a"]],
  ["ababrababr", ["2ababr"]],
]);

test("folding loses no step", () => {
  for (let seed = 1; seed < 3000; seed += 1) {
    const items = [...(seed * 7919).toString(3)];
    const unfolded = foldRepeats(items).flatMap((group) => Array(group.count).fill(group.items).flat());
    assert.deepEqual(unfolded, items);
  }
});

const spinning = { duration_s: 300, start_w: 250, end_w: 250, cadence_low_rpm: 90, cadence_high_rpm: 100 };
const piece = { distance_m: 500, start_pace_s_per_500m: 115, start_w: 230, cadence_low_rpm: 28, cadence_high_rpm: 28 };
table(describeStep, [
  [spinning, "cycling", "5:00 at 250 W, 90–100 rpm"],
  [inWatts(at(50, 70), 230), "cycling", "1:00 at 115 → 161 W"],
  [piece, "rowing", "500 m at 1:55 /500m, 28 spm"],
  [{ start_max_heart_rate_fraction: 0.7 }, "cycling", "Open step at 70% of maximum heart rate"],
  [rest, "rowing", "1:00 rest"],
  [free, "cycling", "1:00 at your own pace"],
]);

table(spokenStep, [
  [spinning, "cycling", "5 minutes at 250 watts, 90 to 100 rpm"],
  [piece, "rowing", "500 metres at 1 minute 55 seconds per 500 metres, 28 strokes a minute"],
]);
