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

/**
 * The kinds of work that a workout is for, in the library and for the coach.
 * @type {Record<NonNullable<Api.WorkoutCard["zone"]>, { name: string, color: string }>}
 */
export const workoutZones = {
  recovery: { name: "Recovery", color: "var(--zone-1)" },
  endurance: { name: "Endurance", color: "var(--zone-2)" },
  tempo: { name: "Tempo", color: "var(--zone-3)" },
  sweet_spot: { name: "Sweet spot", color: "var(--zone-sweet-spot)" },
  threshold: { name: "Threshold", color: "var(--zone-4)" },
  vo2: { name: "VO2 max", color: "var(--zone-5)" },
  anaerobic: { name: "Anaerobic", color: "var(--zone-6)" },
  sprint: { name: "Sprint", color: "var(--zone-7)" },
  test: { name: "Test", color: "var(--zone-7)" },
};

/** @param {number} fraction Of FTP. */
export function powerZone(fraction) {
  return powerZones.find((zone) => fraction <= zone.upTo + 1e-9) ?? powerZones[0];
}

/**
 * Sweet spot lies across two zones, and a step in it goes by that name.
 * @param {number} fraction A target, of FTP.
 */
export function stepZoneName(fraction) {
  const percent = Math.round(fraction * 100);
  return percent >= 88 && percent <= 94 ? workoutZones.sweet_spot.name : powerZone(percent / 100).name;
}

/** @type {(fraction: number, target: number) => boolean} Both are of FTP. */
export const isNearTarget = (fraction, target) => Math.abs(fraction - target) <= 0.08;

/** @param {number} number From 1. */
export function zoneNumbered(number) {
  return powerZones[number - 1];
}

/** @param {number} fraction Of the threshold heart rate. */
export function heartRateZone(fraction) {
  return powerZones[[0.68, 0.83, 0.94, 1.05].filter((upTo) => fraction > upTo + 1e-9).length];
}

/**
 * The zone to show while riding. Power wavers, so on a border the plain zone would flicker: near the
 * target this is the target's zone, and otherwise it changes only once the border is well crossed.
 * @param {number} fraction The power, of FTP.
 * @param {number} target Of FTP, or NaN.
 * @param {Zone} [shown] The zone that was shown last.
 */
export function steadyZone(fraction, target, shown) {
  // A target is in whole watts, which can put 55% a little over the border.
  if (isNearTarget(fraction, target)) return powerZone(Math.round(target * 100) / 100);
  const [low, high] = [powerZone(fraction - 0.03), powerZone(fraction + 0.03)];
  return shown === low || shown === high ? shown : powerZone(fraction);
}
