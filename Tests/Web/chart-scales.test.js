import { indexAt, roundTicks, xExtent, yExtent } from "../../Web/app/lib/chart-scales.js";
import { table } from "./table.js";

table(roundTicks, [
  [0, 340, 4, [0, 100, 200, 300]],
  [-33, 27, 3, [-20, 0, 20]],
  [0, 700, 4, [60, 300], [0, 300, 600]],
  [5, 5, 4, []],
  [0, NaN, 4, []],
]);

const pointed = (kind, x) => indexAt({ x: [0, 10, 100] }, { kind, y: [1, 2, 3] }, x);
table(pointed, [
  ["line", 60, 2],
  ["steps", 60, 1],
  ["steps", 100, 2],
  ["line", -5, 0],
]);

table(xExtent, [
  [{ series: [{ kind: "bars", y: [1, 2, 3] }] }, [-0.5, 2.5]],
  [{ series: [] }, [1, 2]],
]);

table(yExtent, [
  [{ series: [{ y: [50, null, 100] }] }, false, [0, 106]],
  [{ series: [{ y: [50, 100] }], fromZero: false }, false, [47, 103]],
  [{ series: [{ y: [40, 10], base: [60, 0] }] }, false, [0, 106]],
  [{ series: [{ y: [50, 900] }], xRange: [0, 0.5] }, false, [0, 53]],
  [{ series: [{ y: [3.5, 3.5] }], fromZero: false, yStep: 0.25 }, false, [3.25, 3.75]],
]);
