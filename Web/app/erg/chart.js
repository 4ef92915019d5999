// An erg's pace over time, and the figures of a part of it.

import { formatClock, inUnit } from "../lib/format.js";
import { formatMetres, formatPace, formatTenths, paceUnit } from "../lib/pace.js";
import { sportOf } from "../lib/sports.js";
import { knownStats } from "../lib/ui.js";

/**
 * Paces are drawn as negative numbers, so that faster is higher. The scale is set by the work, as the first
 * strokes and the rests would flatten it.
 * @param {Api.ActivityDetails} activity
 * @param {(number | null)[]} speeds
 */
export function paceChart({ pace_distance_m: metres = 500, pace_s: average = 120 }, speeds) {
  const paces = speeds.map((speed) => (speed ? metres / speed : null));
  const working = paces.flatMap((pace) => (pace && pace < average * 1.25 ? [pace] : [])).sort((one, other) => one - other);
  const [fastest, slowest] = [working[Math.floor(working.length * 0.01)] ?? average, working[Math.floor(working.length * 0.95)] ?? average];
  /** @type {[number, number]} */
  const yRange = [-Math.max(slowest, average) - 10, -Math.min(fastest, average) + 5];
  return {
    trace: {
      label: `Pace ${paceUnit(metres)}`,
      color: "--speed",
      kind: /** @type {const} */ ("area"),
      width: 2,
      values: paces.map((pace) => pace && -pace),
      format: (/** @type {number} */ value) => formatTenths(-value),
    },
    scale: { yRange, formatY: (/** @type {number} */ value) => formatClock(-value), level: { y: -average, label: `Average ${formatTenths(average)}` } },
  };
}

/**
 * @param {Api.ActivityPart} part
 * @param {Api.ActivityDetails} activity
 */
export function ergPartStats(part, { sport, pace_distance_m: metres = 500 }) {
  const { cadence } = sportOf(sport);
  return knownStats(
    [
      ["Distance", part.distance_m, formatMetres],
      ["Pace", (metres * part.moving_s) / (part.distance_m ?? NaN), (pace) => formatPace(pace, metres)],
      [cadence.label, part.average_cadence_rpm, inUnit(cadence.unit)],
      ["Power", part.average_power_w, inUnit("W")],
      ["Heart rate", part.average_heart_rate_bpm, inUnit("bpm")],
    ],
    "explained",
  );
}
