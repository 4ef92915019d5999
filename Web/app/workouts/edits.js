// Changes to a workout's text, as dragging and the buttons make them.

/** @typedef {import("./draft.js").StepLine} StepLine */
/** @typedef {{ text: string, line: number }} Edit The new text, and the line to select in it. */

/**
 * A step's power in the unit that it is written in, or undefined if it has another kind of target.
 * @param {StepLine} step
 */
export function powerOf(step) {
  const isWatts = step.start_w !== undefined;
  const given = isWatts ? [step.start_w, step.end_w, step.margin_w] : [step.start_fraction, step.end_fraction, step.margin_fraction];
  if (given[0] === undefined) return undefined;
  const [start, end, margin] = given.map((value = 0) => tidy(isWatts ? value : value * 100));
  return { start, end, margin, unit: isWatts ? "w" : "%" };
}

/**
 * The step with its ends moved, by percent of FTP or by watts.
 * @param {StepLine} step
 * @param {number} atStart
 * @param {number} atEnd
 * @returns {StepLine}
 */
export function withPower(step, atStart, atEnd) {
  const power = powerOf(step);
  if (!power) return step;
  const { margin, unit } = power;
  const bounded = (/** @type {number} */ value) => Math.min(Math.max(value, margin), unit === "w" ? 4000 : 1000);
  const [start, end] = [bounded(power.start + atStart), bounded(power.end + atEnd)].map(tidy);
  let target = `${start}`;
  if (start !== end) target = `ramp ${start}-${end}`;
  else if (margin > 0) target = `${tidy(start - margin)}-${tidy(start + margin)}`;
  const values = unit === "w" ? { start_w: start, end_w: end } : { start_fraction: start / 100, end_fraction: end / 100 };
  return { ...step, ...values, parts: { ...step.parts, target: target + unit } };
}

/**
 * A step's seconds or metres, or undefined if it lasts until the rider ends it.
 * @param {StepLine} step
 * @returns {number | undefined}
 */
export function lengthOf(step) {
  return step.duration_s ?? step.distance_m;
}

/**
 * How far apart the round lengths are, around this one.
 * @param {StepLine} step
 * @param {number} length
 */
export function grainOf(step, length) {
  if ("distance_m" in step) return length < 1000 ? 50 : 250;
  return length < 60 ? 5 : length < 180 ? 15 : length < 600 ? 30 : 60;
}

/**
 * The step with the round length nearest to this one.
 * @param {StepLine} step
 * @param {number} wanted
 * @returns {StepLine}
 */
export function withLength(step, wanted) {
  const grain = grainOf(step, wanted);
  const amount = Math.max(1, Math.round(wanted / grain)) * grain;
  if ("distance_m" in step) return { ...step, distance_m: amount, parts: { ...step.parts, length: `${amount}mtr` } };
  const pieces = [Math.floor(amount / 3600), Math.floor(amount / 60) % 60, amount % 60];
  const length = pieces.map((piece, place) => (piece > 0 ? piece + "hms"[place] : "")).join("");
  return { ...step, duration_s: amount, parts: { ...step.parts, length } };
}

/**
 * @param {string} text
 * @param {StepLine} step
 * @returns {Edit}
 */
export function rewrite(text, { line, parts }) {
  const lines = text.split("\n");
  lines[line - 1] = ["-", parts.cues, parts.length, parts.target, parts.rest].filter(Boolean).join(" ");
  return { text: lines.join("\n"), line };
}

/**
 * @param {string} text
 * @param {number} line
 * @returns {Edit}
 */
export function duplicate(text, line) {
  const lines = text.split("\n");
  lines.splice(line, 0, lines[line - 1]);
  return { text: lines.join("\n"), line: line + 1 };
}

/**
 * @param {string} text
 * @param {number} line
 * @returns {Edit}
 */
export function remove(text, line) {
  const lines = text.split("\n");
  cut(lines, line - 1);
  return { text: lines.join("\n"), line: 0 };
}

/**
 * Moves a step past another. Beside a step that repeats, it joins the repeat.
 * @param {string} text
 * @param {number} line
 * @param {number} other
 * @returns {Edit}
 */
export function move(text, line, other) {
  if (line === other) return { text, line };
  const lines = text.split("\n");
  const moved = lines[line - 1];
  if (other < line) {
    cut(lines, line - 1);
    lines.splice(other - 1, 0, moved);
    return { text: lines.join("\n"), line: other };
  }
  lines.splice(other, 0, moved);
  const count = cut(lines, line - 1);
  return { text: lines.join("\n"), line: other + 1 - count };
}

/**
 * Adds a paragraph after the one that holds a line, or at the end, so that it joins no repeat.
 * @param {string} text
 * @param {number | undefined} line
 * @param {string[]} added
 * @returns {Edit}
 */
export function insert(text, line, added) {
  const lines = text.trim() ? text.trimEnd().split("\n") : [];
  let end = line ?? lines.length;
  while (lines[end]?.trim()) end += 1;
  const paragraph = end > 0 ? ["", ...added] : added;
  lines.splice(end, 0, ...paragraph);
  const first = paragraph.findIndex((each) => each.startsWith("-"));
  return { text: `${lines.join("\n")}\n`, line: end + first + 1 };
}

/**
 * Takes out a line, and the repeat above it if that leaves it empty. Returns how many lines went.
 * @param {string[]} lines
 * @param {number} index
 */
function cut(lines, index) {
  const isLast = !lines[index + 1]?.trim();
  const isRepeat = /^(?![->]|name:).*\b(\d+ ?[x×]|[x×]\d+)(?!\w)/i.test(lines[index - 1]?.trim() ?? "");
  const first = isLast && isRepeat ? index - 1 : index;
  const leavesTwoBlanks = isLast && !lines[first - 1]?.trim();
  return lines.splice(first, index - first + (leavesTwoBlanks ? 2 : 1)).length;
}

/** @param {number} value */
function tidy(value) {
  return Number(value.toFixed(2));
}
