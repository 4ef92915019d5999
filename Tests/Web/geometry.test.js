import { along, bearing, boundsOf, edgesOf, fitting, lengthOf } from "../../Web/app/roads/geometry.js";
import { table } from "./table.js";

const corner = [[0, 0], [30, 40], [30, 100]];

table(lengthOf, [[corner, 110]]);

table(along, [
  [corner, -5, [0, 0]],
  [corner, 25, [15, 20]],
  [corner, 80, [30, 70]],
  [corner, 500, [30, 100]],
]);

table(bearing, [
  [[0, 0], [0, 1], 0],
  [[0, 0], [1, 0], Math.PI / 2],
]);

const fitted = (points) => points.map(fitting(boundsOf(points), 220, 220));
table(fitted, [
  [corner, [[80, 210], [140, 130], [140, 10]]],
  [[[7, 7]], [[110, 110]]],
]);

table(edgesOf, [
  ["", []],
  ["0.1.z.10", [0, 1, 36, 72]],
]);
