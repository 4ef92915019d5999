import { isSamePiece, offeredPieces, pieceName } from "../../Web/app/erg/pieces.js";
import { fastestSplit, gainText, resultLine } from "../../Web/app/erg/words.js";
import { formatTenths, goalName, paceAt } from "../../Web/app/lib/pace.js";
import { gapText, paceFace, progressFace } from "../../Web/app/ride/erg/faces.js";
import { table } from "./table.js";

table(formatTenths, [
  [105.64, "1:45.6"],
  [119.96, "2:00.0"],
  [59.9, "0:59.9"],
  [3723.4, "1:02:03.4"],
  [undefined, "–"],
]);

const paceText = (watts) => formatTenths(paceAt(watts));
table(paceText, [
  [202.5, "2:00.0"],
  [480.1, "1:30.0"],
]);

table(goalName, [
  [{ distance_m: 21097 }, "21,097 m"],
  [{ duration_s: 60 }, "1 minute"],
  [{ duration_s: 90 }, "1:30"],
  [{ energy_kcal: 20 }, "20 kcal"],
]);

table(pieceName, [
  [{ duration_s: 1800 }, "30 minutes"],
  [{ duration_s: 240, count: 4, rest_s: 60 }, "4 × 4:00"],
  [{ distance_m: 1000, count: 4 }, "4 × 1,000 m"],
]);

table(isSamePiece, [
  [{ distance_m: 2000 }, { distance_m: 2000, discipline: "rower" }, true],
  [{ distance_m: 500 }, { distance_m: 500, count: 8, rest_s: 60 }, false],
  [{ distance_m: 500 }, { duration_s: 500 }, false],
]);

const firstOffered = (...given) => offeredPieces(...given).slice(0, 2).map(pieceName);
table(firstOffered, [
  ["distance", 1000, [], ["200 m", "1,000 m"]],
  ["distance", 500, [{ duration_s: 75 }, { distance_m: 2000 }, { distance_m: 750 }], ["750 m", "100 m"]],
]);

const interval = (seconds, metres) => ({ number: 2, duration_s: seconds, distance_m: metres, is_interval: true });
const result = { work_s: 422.4, work_m: 2000, pace_s: 105.6, pace_distance_m: 500 };
table(resultLine, [
  [{ ...result, splits: [{ duration_s: 200 }, { duration_s: 222.4 }] }, "2,000 m in 7:02.4"],
  [{ ...result, splits: [interval(211, 1000), interval(211.4, 1000)] }, "2 × 1,000 m at 1:45.6 /500m"],
  [{ ...result, splits: [interval(60, 280), interval(60, 290)] }, "2 × 1:00 at 1:45.6 /500m"],
  [{ ...result, pace_distance_m: 1000, splits: [interval(60, 280), interval(30, 90)] }, "2 intervals at 1:45.6 /1000m"],
]);

table(gainText, [
  [{ goal: { distance_m: 2000 }, duration_s: 420 }, { duration_s: 422.4 }, "2.4 s faster"],
  [{ goal: { duration_s: 1800 }, distance_m: 7535 }, { distance_m: 7500 }, "35 m further"],
]);

const paceWords = (erg, metres) => Object.values(paceFace(erg, { pace_distance_m: metres })).filter(Boolean);
table(paceWords, [
  [{ pace_s: 118.4, target_pace_s: 117.5 }, 1000, ["Pace /1000m", "Target 1:57.5", "1:58"]],
  [{ resting: true, rest_remaining_s: 59.2, pace_s: 200 }, 500, ["Rest", "1:00"]],
]);

function progressWords({ formerGoal, ...erg }) {
  const { caption, detail, value, unit } = progressFace({ splits: [], distance_m: 1250.4, time_s: 270.9, ...erg }, formerGoal);
  return [caption, detail, value, unit].filter(Boolean).join(" | ");
}
table(progressWords, [
  [{}, "Distance | 4:30 | 1,250 | m"],
  [{ goal: { distance_m: 2000 }, remaining: { distance_m: 749.6 } }, "To go | of 2,000 m | 750 | m"],
  [{ goal: { duration_s: 60 }, remaining: { duration_s: 9.1 }, interval: 2, interval_count: 4 }, "Interval 2 of 4 | 1 minute | 0:10"],
  [{ goal: { energy_kcal: 20 }, remaining: { energy_kcal: 3 } }, "To go | of 20 kcal | 3 | kcal"],
  [{ resting: true, interval_count: 4, splits: [interval(211.4, 1000)] }, "Interval 2 of 4 done | 1,000 m | 3:31.4"],
  [{ resting: true, formerGoal: { duration_s: 60 }, splits: [interval(60, 225)] }, "Interval 2 done | 1:00 | 225 | m"],
]);

table(gapText, [
  [{ gap_m: 0.2, gap_s: 0.1 }, ["Level", ""]],
  [{ gap_m: 12.3, gap_s: 2.54 }, ["12 m ahead", "2.5 s"]],
  [{ gap_m: -4, gap_s: -0.9 }, ["4 m behind", "0.9 s"]],
]);

const split = (number, seconds, pace, more) => ({ number, duration_s: seconds, pace_s: pace, ...more });
const fastestNumber = (...splits) => fastestSplit(splits).number;
table(fastestNumber, [
  [split(1, 120, 120), split(2, 118, 118), split(3, 1, 100), 2],
  [split(1, 240, 120, { is_interval: true }), split(2, 20, 100, { is_interval: true }), 2],
  [split(1, 100, 100, { is_estimated: true }), split(2, 110, 110), 2],
]);

const targetText = (erg) => paceFace(erg, {}).detail;
table(targetText, [
  [{ target_pace_s: 125 }, "Target 2:05.0"],
  [{ target_pace_s: 125, is_target_guessed: true }, "Target ≈ 2:05.0"],
]);
