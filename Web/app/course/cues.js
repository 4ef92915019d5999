// Finds, between two statuses of a course, what deserves a sound.

/** A turn is announced this far before its junction. */
const warningMetres = 70;

/**
 * A screen that has just opened tells of nothing that went before.
 * @param {Api.CourierCourse | undefined} before
 * @param {Api.CourierCourse} after
 */
export function eventsAfter(before, after) {
  const lastSeen = Math.max(-1, ...(before ?? after).events.map((event) => event.id));
  return after.events.filter((event) => event.id > lastSeen);
}

/**
 * The turn that the rider must be told of, once it is near. Going straight on by itself needs no word.
 * @param {Api.CourierCourse | Api.RoamingCourse} status
 */
function dueTurn({ junction, auto_follow: isFollowing }) {
  const turn = junction.distance_m <= warningMetres && !isFollowing ? junction.turns.find((each) => each.suggested) : undefined;
  return turn && (!turn.selected || Math.abs(turn.angle_deg) >= 25) ? turn : undefined;
}

/**
 * The names of the tunes to play.
 * @param {Api.CourseStatus} before
 * @param {Api.CourseStatus} after
 * @returns {string[]}
 */
export function cuesBetween(before, after) {
  if (before.kind === "route" && after.kind === "route") {
    const hasPassed = (before.ghost?.gap_s ?? 0) > 0 && (after.ghost?.gap_s ?? 0) < 0;
    return after.finished && !before.finished ? ["complete"] : hasPassed ? ["drop"] : [];
  }
  if (before.kind === "route" || after.kind === "route") return [];
  const cues = [];
  const turn = dueTurn(after);
  if (turn && !(before.junction.distance_m <= warningMetres && before.junction.turns.some(({ id }) => id === turn.id))) {
    cues.push(Math.abs(turn.angle_deg) < 25 ? "straight" : turn.angle_deg < 0 ? "left" : "right");
  }
  const [was, is] = [before, after].map(({ junction }) => junction.turns.find((each) => each.selected)?.id);
  if (was !== is && after.junction.turns.some(({ id }) => id === was)) cues.push("choice");
  if (before.kind !== "courier" || after.kind !== "courier") return cues;
  const [earlier, left] = [before, after].map(({ leg }) => Math.ceil(leg?.purpose === "deliver" ? leg.left_s : NaN));
  if (left < earlier && left >= 1 && (left <= 10 || (left <= 30 && earlier > 30))) cues.push(left <= 3 ? "last_seconds" : "countdown");
  return [...cues, ...eventsAfter(before, after).map((event) => event.kind)];
}
