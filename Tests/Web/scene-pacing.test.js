import assert from "node:assert/strict";
import test from "node:test";
import { Glide, StreetMotion } from "../../Web/app/roads/motion.js";
import { Pacing } from "../../Web/app/scene/draw/pacing.js";

/** Draws for a minute on a screen that takes this long for a whole picture. Gives the part of the time spent drawing. */
function drawFor(pacing, fullMilliseconds) {
  const start = pacing.nextAt;
  let busy = 0;
  while (pacing.nextAt < start + 60000) {
    const cost = Math.max(16, fullMilliseconds * pacing.scale ** 2);
    pacing.record(pacing.nextAt, pacing.nextAt + cost);
    busy += cost;
  }
  return busy / 60000;
}

test("a quick screen stays sharp, even after one slow picture", () => {
  const pacing = new Pacing();
  pacing.record(0, 2000);
  assert.equal(pacing.scale, 1);
  drawFor(pacing, 10);
  assert.equal(pacing.scale, 1);
});

test("a slow screen goes only as coarse as it must, and is sharp again when it can be", () => {
  const pacing = new Pacing();
  drawFor(pacing, 110);
  assert.equal(pacing.scale, 0.64);
  drawFor(pacing, 10);
  assert.equal(pacing.scale, 1);
});

test("a very slow screen rests for half of the time", () => {
  assert.ok(drawFor(new Pacing(), 1500) < 0.55);
});

test("a distance reported four times a second grows evenly, and stops when reports do", () => {
  const glide = new Glide();
  const shown = Array.from({ length: 600 }, (_, frame) => {
    if (frame % 15 === 0 && frame < 300) glide.report(frame / 6, true, frame / 60);
    return glide.advance({ time: frame / 60, seconds: 1 / 60 });
  });
  for (let frame = 200; frame < 300; frame += 1) assert.ok(Math.abs(shown[frame] - shown[frame - 1] - 1 / 6) < 0.01);
  assert.ok(shown[599] < 60 && shown[599] - shown[598] < 0.001);
});

test("a rider who is reported with no way ahead faces their heading", () => {
  const motion = new StreetMotion();
  motion.report({ point_m: [5, 5], heading_deg: 90 }, false);
  const { point, heading } = motion.advance({ time: 0, seconds: 0.1 });
  assert.deepEqual([point, heading.toFixed(4)], [[5, 5], "1.5708"]);
});
