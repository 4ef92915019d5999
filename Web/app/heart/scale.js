// The five heart rate zones laid side by side, each as wide as the others.

/**
 * The lowest and the highest rate that the scale shows, with the zones' tops between them.
 * @param {number[]} tops The highest rate of each zone but the last.
 */
export function scaleEdges(tops) {
  return [tops[0] - 40, ...tops, tops[tops.length - 1] + 20];
}

/**
 * Where a rate lies on the scale, from 0 to 1.
 * @param {number} bpm
 * @param {number[]} tops
 */
export function placeOnScale(bpm, tops) {
  const edges = scaleEdges(tops);
  const zone = zoneOf(bpm, tops) - 1;
  const within = (bpm - edges[zone]) / (edges[zone + 1] - edges[zone]);
  return (zone + Math.max(0, Math.min(1, within))) / (tops.length + 1);
}

/**
 * From 1.
 * @param {number} bpm
 * @param {number[]} tops
 */
export const zoneOf = (bpm, tops) => tops.filter((top) => bpm > top).length + 1;
