// Training zones. Each has a label as well as a colour, since colour alone fails some readers.

/**
 * @typedef {object} Zone
 * @property {number} number From 1.
 * @property {string} name
 * @property {number} upTo The top of the zone, as a fraction of the threshold.
 * @property {string} color A custom property, like `--zone-4`.
 */

const names = ["Recovery", "Endurance", "Tempo", "Threshold", "VO2 max", "Anaerobic", "Sprint"];

/**
 * Coggan's levels.
 * @type {Zone[]}
 */
const powerZones = [0.55, 0.75, 0.9, 1.05, 1.2, 1.5, Infinity].map((upTo, index) => ({
  number: index + 1,
  name: names[index],
  upTo,
  color: `--zone-${index + 1}`,
}));

/** @param {number} fraction Of FTP. */
export function powerZone(fraction) {
  return powerZones.find((zone) => fraction <= zone.upTo + 1e-9) ?? powerZones[0];
}
