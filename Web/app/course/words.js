// What the panels say about a job and a junction.

import { formatClock, formatDistance, formatHeight } from "../lib/format.js";
import { parcels } from "../roads/parcels.js";

/** @param {number} metres */
export const formatNear = (metres) => (metres < 1000 ? formatHeight(Math.round(metres / 10) * 10) : formatDistance(metres));

/**
 * @param {Api.LegStatus} leg
 * @param {number} jobs
 */
export function legTitle({ purpose, kind, job, drop, drops = 1 }, jobs) {
  if (purpose === "clock_off") return "Cool down and clock off";
  const task = purpose === "pick_up" ? "Pick up" : drops > 1 ? `Drop ${drop} of ${drops}` : kind && kind !== "plain" ? parcels[kind].name : "Deliver";
  return `Job ${job}/${jobs} · ${task}`;
}

/**
 * The deadline, what it asks for, and the part of the time that is left. An easy leg's limit is generous, and a clock
 * would only hurry the rider.
 * @param {Api.LegStatus} leg
 */
export function legClock({ purpose, left_s: left, allowed_s: allowed, suggested_w: suggested, needed_w: needed }) {
  const isRacing = purpose === "deliver";
  const advice = !isRacing ? `about ${suggested} W` : needed === undefined ? "half fare" : needed > suggested * 3 ? "all out!" : `need ${needed} W`;
  if (!isRacing && left >= 60) return { clock: "Easy", advice, part: 0 };
  return { clock: left < 0 ? "Late" : formatClock(Math.ceil(left)), advice, part: Math.max(0, left / allowed) };
}

/**
 * How a parcel that asks for special riding is doing.
 * @param {Api.LegStatus} leg
 * @param {number | undefined} watts
 */
export function parcelState({ purpose, kind, steady_w: steady, condition_percent: condition, heat_percent: heat }, watts) {
  if (steady && condition !== undefined) {
    const hint = watts === undefined ? "" : watts < steady[0] ? "▲ " : watts > steady[1] ? "▼ " : "";
    return { text: `${hint}Hold ${steady[0]}–${steady[1]} W · ${Math.round(condition)}% whole`, percent: condition, isAtRisk: hint !== "" };
  }
  if (heat !== undefined) return { text: `${Math.round(heat)}% hot`, percent: heat, isAtRisk: heat < 30 };
  return kind === "heavy" && purpose === "deliver" ? { text: "Heavy load", percent: 100, isAtRisk: false } : undefined;
}

/**
 * @param {string} name
 * @param {number} gap In seconds, positive when the other is ahead.
 */
export function gapWords(name, gap) {
  const seconds = Math.round(gap);
  return seconds === 0 ? `${name} level` : `${name} ${Math.abs(seconds)} s ${seconds > 0 ? "ahead" : "behind"}`;
}

/**
 * What a turn is to the rider. Its button and its arrow on the road both take their colour from this.
 * @param {Api.StreetViewChoice} turn
 * @param {Api.StreetViewChoice[]} turns
 */
export function turnRole({ selected, suggested }, turns) {
  if (!selected) return suggested ? "suggested" : "other";
  return suggested || !turns.some((turn) => turn.suggested) ? "chosen" : "astray";
}

/**
 * The word above a turn's button. "New" is said only where it helps to choose.
 * @param {Api.StreetViewChoice} turn
 * @param {Api.StreetViewChoice[]} turns
 */
export function turnHint(turn, turns) {
  if (turn.suggested) return "This way";
  if (turn.dead_end) return "Dead end";
  if (turns.some((each) => each.suggested)) return turn.selected ? "Longer" : "";
  return turn.new && turns.some((each) => !each.new) ? "New" : "";
}
