import assert from "node:assert/strict";
import test from "node:test";
import { Chase, Eye, attitude } from "../../Web/app/scene/chase.js";
import { cover, createGrid, markBand, valueAt } from "../../Web/app/scene/grid.js";
import { placeLabels } from "../../Web/app/scene/labels.js";
import { areaOf, divided, nearest, stations, triangles } from "../../Web/app/scene/lines.js";
import { legJoints } from "../../Web/app/scene/models/cyclist.js";
import { luck } from "../../Web/app/scene/numbers.js";
import { table } from "./table.js";

const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** An anticlockwise ring with dents, about the point 50, 50. */
const star = (seed) =>
  Array.from({ length: 5 + (seed % 20) }, (_, corner) => {
    const [angle, radius] = [(corner * 2 * Math.PI) / (5 + (seed % 20)), 10 + luck(seed, corner) * 35];
    return [50 + Math.cos(angle) * radius, 50 + Math.sin(angle) * radius];
  });

table(divided, [[[[0, 0, 0], [10, 0, 4]], 6, [[0, 0, 0], [5, 0, 2], [10, 0, 4]]]]);
table(stations, [[[[0, 0], [0, 8], [8, 8]], 10, 2, [{ place: [0, 2], heading: 0 }, { place: [4, 8], heading: Math.PI / 2 }]]]);
table(nearest, [[[[[0, 0, 0], [10, 0, 10]], [[0, 9, 0], [10, 9, 0]]], [5, 3], { metres: 3, place: [5, 0, 5] }]]);

test("a roof's triangles, and the cells that a ring covers, have the ring's area", () => {
  for (let seed = 0; seed < 60; seed += 1) {
    const [ring, grid] = [star(seed), createGrid([0, 0], 1, 101, 0)];
    near(sum(triangles(ring).map((corners) => Math.abs(areaOf(corners)))), areaOf(ring), 1e-6);
    cover(grid, [ring]);
    near(sum(grid.values), areaOf(ring), 3);
  }
});

test("a clockwise ring is a hole, and rings that overlap cover a cell once", () => {
  const square = (low, high) => [[low, low], [high, low], [high, high], [low, high]];
  const grid = createGrid([0, 0], 1, 31, 0);
  cover(grid, [square(-50, 20), square(15, 25), square(5, 10).reverse()]);
  assert.deepEqual([2, 7, 17, 23, 28].map((at) => valueAt(grid, at, at)), [1, 0, 1, 1, 0]);
});

test("a grid gives a sloping plane exactly, and its edge's value beyond it", () => {
  const grid = createGrid([-8, 4], 4, 5, (x, y) => 2 * x - y);
  for (const [x, y] of [[-7, 6.5], [1, 5], [3.3, 19]]) near(valueAt(grid, x, y), 2 * x - y, 1e-4);
  near(valueAt(grid, -100, 0), -20, 1e-4);
});

test("a band gives the distance from its edge", () => {
  const grid = createGrid([0, 0], 1, 21, 8);
  markBand(grid, [[0, 10], [20, 10]], 3, 8);
  assert.deepEqual([10, 13, 15].map((y) => valueAt(grid, 7, y)), [-3, 0, 2]);
});

test("a leg's bones keep their length all round the cranks, with the knee in front", () => {
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    const { hip, knee, pedal } = legJoints(angle);
    for (const end of [hip, pedal]) near(Math.hypot(knee[0] - end[0], knee[1] - end[1]), 0.43, 0.005);
    assert.ok(knee[0] > (hip[0] + pedal[0]) / 2);
  }
});

test("a model that heads east up a slope has south on its right", () => {
  const turn = attitude(Math.PI / 2, 0.75, 0);
  [0, -1, 0, 0.8, 0, 0.6, -0.6, 0, 0.8].forEach((value, index) => near(turn[index], value, 1e-9));
});

const eyeFor = (rider, aspect = 16 / 9, covered = 0) => new Chase().follow({ place: [0, 0, 0], heading: 0, grade: 0, speed: 8, ...rider }, 0.1, aspect, () => undefined, covered);

test("the whole rider is in the picture at any grade, speed and shape of screen", () => {
  for (const [grade, speed, aspect] of [-0.25, 0, 0.25].flatMap((g) => [0, 20].flatMap((s) => [0.45, 1.4, 2.2].map((a) => [g, s, a])))) {
    const [wheel, head] = [0, 1.9].map((z) => eyeFor({ grade, speed }, aspect).project([0, 0, z]));
    assert.ok(head.y > 0.4 && wheel.y < 0.9 && wheel.x === 0.5, `${[grade, speed, aspect]}: ${head.y} to ${wheel.y}`);
  }
});

test("the whole rider stays above the job cards", () => {
  for (const [grade, aspect, covered] of [-0.2, 0, 0.2].flatMap((g) => [[g, 0.45, 0.3], [g, 1.4, 0.3], [g, 2.2, 0.36]])) {
    const [wheel, head] = [0, 1.9].map((z) => eyeFor({ grade }, aspect, covered).project([0, 0, z]));
    assert.ok(head.y > 0.3 && wheel.y < 1 - covered, `${[grade, aspect]}: ${head.y} to ${wheel.y}`);
  }
});

test("a climb is seen to rise, and speed widens the view", () => {
  const [down, level, up] = [-0.08, 0, 0.08].map((grade) => eyeFor({ grade }).project([0, 100, 100 * grade]).y);
  assert.ok(up < level - 0.02 && level < down - 0.02);
  assert.ok(eyeFor({ speed: 15 }).spread[0] > eyeFor({ speed: 4 }).spread[0] * 1.2);
});

test("nothing in the picture is culled, and what is behind is", () => {
  const eye = eyeFor({ heading: 1 });
  for (let draw = 0; draw < 500; draw += 1) {
    const place = [luck(draw, 0) * 1000 - 500, luck(draw, 1) * 1000 - 500, luck(draw, 2) * 60 - 30];
    const { x, y, depth } = eye.project(place);
    if (depth > 0 && Math.min(x, y) > 0 && Math.max(x, y) < 1) assert.ok(eye.sees(place, 1));
  }
  assert.ok(!eye.sees([-300, -200], 100));
});

test("labels cover neither each other nor the rider, and a name is shown once", () => {
  const eye = new Eye([0, 0, 3], [0, 10, 3], 0.5, 2);
  const places = { First: [0, 50, 7], Covered: [1, 50, 7], Beside: [25, 50, 7], "On the rider": [0, 8, 1], Behind: [0, -50, 7], Far: [-100, 300, 7] };
  const labels = [...Object.entries(places), ["First", [-25, 50, 7]]].map(([text, place]) => ({ text, place, reach: 100 }));
  assert.deepEqual(placeLabels(labels, eye, 1000, 500).map(({ label }) => label.text), ["First", "Beside"]);
});

test("a rival alongside is named, and the panels of a phone on its side lie over no sign", () => {
  const eye = new Eye([0, 0, 3], [0, 10, 3], 0.5, 2);
  const labels = Object.entries({ Rival: [-1.6, 7, 2.1], Sign: [0, 30, 10] }).map(([text, place]) => ({ text, place, reach: 100 }));
  const namesAt = (height) => placeLabels(labels, eye, 2 * height, height).map(({ label }) => label.text);
  assert.deepEqual([namesAt(390), namesAt(820)], [["Rival"], ["Rival", "Sign"]]);
});
