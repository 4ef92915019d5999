// An activity's track, laid flat for drawing.

/** @typedef {import("../roads/geometry.js").Point} Point */

const metresPerDegree = 111195;

/**
 * In metres east and north of the first position. It is true enough for a day's ride, also across the date line.
 * @param {number[]} latitudes
 * @param {number[]} longitudes
 * @returns {Point[]}
 */
export function flatten(latitudes, longitudes) {
  const shrink = Math.cos((latitudes[0] * Math.PI) / 180);
  return latitudes.map((latitude, index) => {
    const east = ((longitudes[index] - longitudes[0] + 540) % 360) - 180;
    return [east * shrink * metresPerDegree, (latitude - latitudes[0]) * metresPerDegree];
  });
}

/**
 * The metres from the start to each point: as recorded, or else along the line.
 * @param {Point[]} points
 * @param {(number | null)[]} [recorded]
 */
export function distancesAlong(points, recorded = []) {
  let metres = 0;
  return points.map(([east, north], index) => {
    const before = points[Math.max(index - 1, 0)];
    metres = recorded[index] ?? metres + Math.hypot(east - before[0], north - before[1]);
    return metres;
  });
}

/**
 * The slope at each point in percent, over at least 100 m each way, since heights are noisy. NaN where it is unknown.
 * @param {number[]} distances
 * @param {(number | null)[]} heights
 */
export function grades(distances, heights) {
  let [before, after] = [0, 0];
  return distances.map((here) => {
    while (distances[before + 1] <= here - 100) before += 1;
    while (after < distances.length - 1 && distances[after] < here + 100) after += 1;
    return (100 * ((heights[after] ?? NaN) - (heights[before] ?? NaN))) / (distances[after] - distances[before]);
  });
}

/**
 * The longest round length, like 2 or 50, that is at most this.
 * @param {number} most
 */
export function roundLength(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return [5, 2, 1].map((each) => each * power).find((length) => length <= most) ?? power;
}

/**
 * The index of the last value that is at most the limit, or 0.
 * @param {number[]} rising
 * @param {number} limit
 */
export function lastIndexUpTo(rising, limit) {
  const beyond = rising.findIndex((value) => value > limit);
  return Math.max((beyond < 0 ? rising.length : beyond) - 1, 0);
}
