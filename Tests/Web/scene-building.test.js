import assert from "node:assert/strict";
import test from "node:test";
import { buildChunk } from "../../Web/app/scene/build/chunk.js";
import { buildHorizon } from "../../Web/app/scene/build/horizon.js";
import { valueAt } from "../../Web/app/scene/grid.js";
import { cityLand } from "../../Web/app/scene/land/city-land.js";
import { routeLand, routePlace, stretchesNear } from "../../Web/app/scene/land/route-land.js";
import { materials } from "../../Web/app/scene/mesh.js";
import { Traffic } from "../../Web/app/scene/traffic.js";
import { squaresNear } from "../../Web/app/scene/world.js";

/** Each vertex's place and material. */
function verticesOf(bytes) {
  const [floats, octets] = [new Float32Array(bytes), new Uint8Array(bytes)];
  return Array.from({ length: floats.length / 6 }, (_, index) => ({ place: [...floats.slice(index * 6, index * 6 + 3)], material: octets[index * 24 + 15] }));
}

const route = (count, place) => {
  const places = Array.from({ length: count }, (_, index) => place(index * 10));
  return { step_m: 10, line_m: places.map(([x, y]) => [x, y]), altitudes_m: places.map(([, , z]) => z) };
};
const chunkOf = async (land, column, row) => buildChunk(column, row, await land.plot(column, row, 0), land);
const townOf = (features, ground) => cityLand({}, ground, async (x, y) => ({ features: x === 0 && y === 0 ? features : [], ground }));
const street = { layer: "street", line_m: [[10, 100], [240, 100]] };
const block = (x, y, height) => ({ layer: "building", height_m: height, line_m: [[x, y], [x + 20, y], [x + 20, y + 20], [x, y + 20]] });
const facades = (chunk) => verticesOf(chunk.solids).filter(({ material }) => material === materials.facade).map(({ place }) => place);

test("a winding climb has the route's heights, and two squares agree at their edge", async () => {
  const drawing = route(60, (metres) => [metres * 0.9, 120 + 40 * Math.sin(metres / 80), 1000 + metres * 0.09]);
  const land = routeLand(drawing);
  const [west, east] = [await chunkOf(land, 0, 0), await chunkOf(land, 1, 0)];
  for (let metres = 20; metres < 550; metres += 3) {
    const [x, y, z] = routePlace(drawing, metres);
    assert.ok(Math.abs(valueAt((x < 256 ? west : east).heights, x, y) - z) < 0.12, `at ${metres} m`);
  }
  for (let y = 0; y <= 256; y += 4) assert.ok(Math.abs(valueAt(west.heights, 256, y) - valueAt(east.heights, 256, y)) < 0.01);
  for (const bytes of [west.solids, west.ground, buildHorizon(0, 0, land)]) assert.ok(verticesOf(bytes).every(({ place }) => place.every(Number.isFinite)));
});

test("a road that is ridden twice is built once, at the heights of the pass that the rider is on", () => {
  const laps = route(630, (metres) => [Math.sin(metres / 500) * 500, Math.cos(metres / 500) * 500, metres > 3140 ? 8 : 0]);
  for (const [metres, height] of [[700, 0], [3840, 8]]) {
    const { lines, hasRepeats } = stretchesNear(laps, [500, 0], metres);
    assert.ok(hasRepeats && lines.flat().length > 100 && lines.flat().every((place) => Math.abs(place[2] - height) < 1e-6));
  }
});

test("a street keeps its own heights where the terrain disagrees", async () => {
  const ground = { origin_m: [0, 0], step_m: 256, columns: 2, rows: 2, heights_m: [40, 40, 90, 90] };
  const { heights } = await chunkOf(townOf([{ ...street, heights_m: [50, 73] }], ground), 0, 0);
  assert.ok(Math.abs(valueAt(heights, 125, 100) - 61.5) < 0.1);
  assert.ok(Math.abs(valueAt(heights, 125, 256) - 90) < 1);
});

test("a city at 3,600 m lies in snow in the Alps, and is green in the tropics", async () => {
  const ground = { origin_m: [0, 0], step_m: 256, columns: 2, rows: 2, heights_m: [3600, 3600, 3600, 3600] };
  const blueAt = async (latitude) => {
    const land = cityLand({ latitude_deg: latitude }, ground, async () => ({ features: [], ground }));
    return new Uint8Array((await chunkOf(land, 0, 0)).ground)[14];
  };
  assert.ok((await blueAt(46.5)) > 220 && (await blueAt(-16.5)) < 120);
});

test("a building has the map's height, steps back from a road, and is left out if it stands across one", async () => {
  const walls = facades(await chunkOf(townOf([street, block(50, 102, 32), block(150, 90, 64)]), 0, 0));
  assert.equal(Math.max(...walls.map(([, , z]) => z)), 32);
  assert.ok(walls.every(([, y]) => Math.abs(y - 100) > 4));
});

test("a bare street gets houses on both sides, nothing stands on it, and it is the same each time", async () => {
  const chunk = await chunkOf(townOf([street]), 0, 0);
  assert.deepEqual([...new Set(facades(chunk).map(([, y]) => Math.sign(y - 100)))].sort(), [-1, 1]);
  assert.ok(verticesOf(chunk.solids).every(({ place: [x, y, z] }) => x < 10 || x > 240 || Math.abs(y - 100) > 3.3 || z < 0.1 || z > 2.2));
  assert.deepEqual(chunk.solids, (await chunkOf(townOf([street]), 0, 0)).solids);
});

test("broken shapes build to finite vertices", async () => {
  const rings = [[[5, 5]], [[5, 5], [5, 5], [5, 5]], [[0, 0], [30, 30], [30, 0], [0, 30]]];
  const features = ["building", "water", "street", "tunnel", "stream"].flatMap((layer) => rings.map((line) => ({ layer, line_m: line })));
  const chunk = await chunkOf(townOf(features), 0, 0);
  for (const bytes of [chunk.solids, chunk.ground, chunk.tunnels]) assert.ok(verticesOf(bytes).every(({ place }) => place.every(Number.isFinite)));
});

test("the rider's own square is built first, and all its neighbours follow", () => {
  for (const point of [[1, 1], [-1, 255], [128, 128]]) {
    const [own, ...others] = squaresNear(point);
    assert.deepEqual(own, point.map((metres) => Math.floor(metres / 256)));
    assert.equal(others.filter((square) => square.every((number, axis) => Math.abs(number - own[axis]) <= 1)).length, 8);
    assert.ok(others.length <= 20);
  }
});

test("cars keep to a one-way street's direction, and pass the rider with room", () => {
  const [traffic, roads] = [new Traffic(4), [{ line: [[0, -170], [0, 170]], width: 7, isOneWay: true }]];
  let passes = 0;
  for (let step = 0; step < 3000; step += 1) {
    traffic.advance({ place: [1, 0], heading: 0 }, 0.05, () => roads);
    assert.ok(traffic.cars.length <= 4 && traffic.cars.every((car) => car.heading === 0));
    for (const { point } of traffic.cars.filter((car) => Math.abs(car.point[1]) < 8)) {
      assert.ok(point[0] < -1.5);
      passes += 1;
    }
  }
  assert.ok(passes > 0);
});

test("a route's trees reach as high as its latitude lets them", async () => {
  async function hasTrees(latitude_deg, height) {
    const land = routeLand({ ...route(30, (metres) => [metres, 120, height]), latitude_deg });
    const tall = ({ place: [x, y, z] }) => Math.abs(y - 120) < 100 && z > land.height(x, y) + 7;
    return verticesOf((await chunkOf(land, 0, 0)).solids).some(tall);
  }
  const places = [[46, 1400], [69, 1400], [46, 2900], [undefined, 2900], [-5, 2900]];
  assert.deepEqual(await Promise.all(places.map((place) => hasTrees(...place))), [true, false, false, false, true]);
});
