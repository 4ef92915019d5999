import assert from "node:assert/strict";
import test from "node:test";
import { weeklySeconds } from "../../Web/app/progress/weekly-time.js";

const weeks = [{ monday: "2025-03-03" }, { monday: "2025-03-10", moving_s: 3600 }, { monday: "2025-03-17", moving_s: 7200 }];
const period = { weeks, from: "2025-03-05", to: "2025-03-23" };

test("a newcomer's weeks count from their first activity", () => {
  assert.equal(weeklySeconds({ ...period, fitness_before: 0 }), 5400);
});

test("for one who trained before, a week off counts too", () => {
  assert.equal(weeklySeconds({ ...period, fitness_before: 30 }), 3600);
});
