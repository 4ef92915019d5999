import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOnScale, zoneOf } from "../../Web/app/heart/scale.js";

const tops = [112, 136, 155, 173];

test("a zone includes its top", () => {
  assert.deepEqual([60, 112, 113, 173, 174].map((bpm) => zoneOf(bpm, tops)), [1, 1, 2, 4, 5]);
});

test("each zone has a fifth of the scale, and no rate leaves it", () => {
  assert.deepEqual([30, 112, 124, 173, 250].map((bpm) => placeOnScale(bpm, tops)), [0, 0.2, 0.3, 0.8, 1]);
});
