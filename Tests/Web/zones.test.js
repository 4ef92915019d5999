import assert from "node:assert/strict";
import test from "node:test";
import { heartRateZone, powerZone, steadyZone, stepZoneName } from "../../Web/app/lib/zones.js";
import { table } from "./table.js";

const zoneNumber = (fraction) => powerZone(fraction).number;
table(zoneNumber, [
  [0, 1],
  [110 / 200, 1],
  [0.56, 2],
  [1.05, 4],
  [1.13, 5],
  [3, 7],
]);

table(stepZoneName, [
  [0.87, "Tempo"],
  [202 / 230, "Sweet spot"],
  [0.94, "Sweet spot"],
  [0.95, "Threshold"],
  [127 / 230, "Recovery"],
]);

const heartRateZoneNumber = (fraction) => heartRateZone(fraction).number;
table(heartRateZoneNumber, [
  [0.68, 1],
  [0.84, 3],
  [1.2, 5],
]);

/** The zones that are shown for these watts in turn, at an FTP of 230 W. */
function shownFor(powers, target) {
  let shown;
  return powers.map((watts) => (shown = steadyZone(watts / 230, target / 230, shown)).number);
}

test("the zone holds still on a step of 55%, whose watts are rounded up", () => {
  assert.deepEqual(shownFor([124, 131, 120, 138, 127], 127), [1, 1, 1, 1, 1]);
});

test("with no target, the zone changes only once the border is well crossed", () => {
  assert.deepEqual(shownFor([124, 129, 125, 140, 125, 110], NaN), [1, 1, 1, 2, 2, 1]);
});

test("far from the target, the zone is that of the power", () => {
  assert.deepEqual(shownFor([100, 400], 230), [1, 7]);
});
