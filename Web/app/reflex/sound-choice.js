// Which sound a change in the class calls for. A light has none, or the ear would be tested.

/** @typedef {import("./class-feed.js").Moment} Moment */

/**
 * What is to be heard between two moments.
 * @param {Moment} now
 * @param {Moment | undefined} before
 * @returns {"count" | "bell" | "hit" | "fault" | "best" | undefined}
 */
export function soundBetween(now, before) {
  const [is, was] = [now.session, before?.session];
  if (!is || !was) return undefined;
  const [turn, former] = [is.turns[is.turn], was.turns[was.turn]];
  if (is.phase === "get_ready") {
    const second = Math.ceil(now.leftS ?? 0);
    return second > 0 && (was.phase !== "get_ready" || second < Math.ceil(before?.leftS ?? 0)) ? "count" : undefined;
  }
  if (is.phase === "resting") return former.status === "up" && turn.status === "done" ? (turn.is_best ? "best" : "bell") : undefined;
  if (is.phase !== "running") return undefined;
  if (was.phase === "get_ready" || is.is_between_rounds !== was.is_between_rounds) return "bell";
  if ((turn.score?.faults ?? 0) > (former.score?.faults ?? 0)) return "fault";
  return (turn.score?.hits ?? 0) > (former.score?.hits ?? 0) ? "hit" : undefined;
}
