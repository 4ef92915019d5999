// Drills, marks and the state of a class, in words.

import { counted, effortLength, formatClock, formatNumber } from "../lib/format.js";

/** @typedef {Required<Pick<Api.DrillSessionView, "name" | "plan" | "phase" | "turn" | "turns" | "responses">> & Api.DrillSessionView} Session */

/** @type {Record<Api.DrillPlan["kind"], string>} */
export const kindNames = {
  random: "Random lights",
  chase: "Next light on a hit",
  sprint: "Most hits in a time",
  rounds: "Rounds with rests",
  combinations: "Combinations",
  hold: "Hit or hold",
  faster: "Faster until failure",
  sequence: "Fixed sequence",
};

/** @param {number | undefined} milliseconds */
export const formatMs = (milliseconds) => formatNumber(milliseconds, 0, "ms");

/** @param {number | undefined} percent */
export const formatPercent = (percent) => formatNumber(percent, 0, "%");

/** @param {number} seconds */
export const formatSeconds = (seconds) => `${Number(seconds.toFixed(2))} s`;

/** @param {Api.DrillMark | undefined} mark */
export const formatMark = (mark) => formatNumber(mark?.value, 0, mark?.unit === "points" ? "pts" : "ms");

/** @param {Api.DrillPlan} plan */
export function describeMark({ kind }) {
  if (kind === "sprint") return "Points are hits less faults.";
  return kind === "faster" ? "Each hit is a point." : "The score is the median time divided by the accuracy.";
}

/** @param {Api.DrillPlan} plan */
export function describePlan({ kind, steps = [], count = 0, rounds, round_s = 0, rest_s = 0, lives = 0, hold_percent }) {
  const seconds = steps.reduce((sum, step) => sum + step.interval_ms, 0) / 1000;
  return {
    sequence: `${counted(steps.length, "fixed step")} · ${formatSeconds(seconds)}`,
    random: counted(count, "random light"),
    chase: `${counted(count, "light")}, no waits`,
    sprint: `${effortLength(round_s)}, no waits`,
    rounds: `${rounds} × ${effortLength(round_s)}, with ${effortLength(rest_s)} of rest`,
    combinations: counted(count, "combination"),
    hold: `${counted(count, "signal")}, ${hold_percent}% to hold`,
    faster: counted(lives, "life", "lives"),
  }[kind];
}

/** @type {Record<string, string>} */
const outcomes = { miss: "Miss", wrong: "Wrong", early: "Early", held: "Held", not_held: "Not held" };

/** @param {Api.StepResponse} response */
export const verdict = (response) => outcomes[response.outcome] ?? formatMs(response.reaction_ms);

/** @param {Api.StepResponse} response */
export const isRight = ({ outcome }) => outcome === "hit" || outcome === "held";

/** @param {Api.DrillScore | undefined} score */
export function describeScore(score) {
  if (!score) return "";
  const parts = [
    score.median_ms !== undefined && `median ${formatMs(score.median_ms)}`,
    `${formatPercent(score.accuracy_percent)} accurate`,
    score.false_starts > 0 && counted(score.false_starts, "false start"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * What the gym reads from a few metres away.
 * @param {Session} session
 * @param {number | undefined} leftS Of the countdown, the round, the rest or the wait for the next turn.
 * @param {boolean} isFalseStart Whether that was the latest thing to happen.
 * @returns {{ who: string, figure: string, label?: string, line: string, tone?: "good" | "fault" | "best" }}
 */
export function callOf({ phase, plan, turn, turns, responses, round, is_between_rounds }, leftS, isFalseStart) {
  const { name: who, score, mark, status, place, is_best, former_best, rounds } = turns[turn];
  const seconds = Math.ceil(leftS ?? 0);
  if (phase === "connecting") return { who, figure: "Connecting", line: "Looking for the board, for up to 30 s" };
  if (phase === "reconnecting") return { who, figure: "Keep going", line: "The board is out of range, and runs on" };
  if (phase === "get_ready") {
    const line = plan.kind === "hold" ? "Get ready: hit one light, hold back at two" : "Get ready";
    return { who, figure: String(Math.max(1, seconds)), line };
  }
  if (phase === "resting") {
    if (status === "waiting") return { who, figure: "Ready", line: describePlan(plan) };
    if (status !== "done") return { who, figure: status === "skipped" ? "Skipped" : "Stopped", line: describeScore(score) };
    const standing = is_best ? `personal best, from ${formatMark(former_best)}` : turns.length > 1 && `place ${place}`;
    const pulse = rounds?.length === 1 && rounds[0].heart_rate_bpm && `mean ${formatNumber(rounds[0].heart_rate_bpm, 0, "bpm")}`;
    const line = [describeScore(score), pulse].filter(Boolean).join(" · ");
    return { who, figure: formatMark(mark), label: ["Score", standing].filter(Boolean).join(" · "), line, tone: is_best ? "best" : undefined };
  }
  if (is_between_rounds) return { who, figure: formatClock(seconds), line: `Rest before round ${(round ?? 0) + 2}` };
  const total = plan.kind === "combinations" ? undefined : (plan.count ?? plan.steps?.length);
  const progress = [
    plan.rounds && `Round ${(round ?? 0) + 1} of ${plan.rounds}`,
    leftS !== undefined && `${formatClock(seconds)} left`,
    total ? `${score?.steps ?? 0} of ${total}` : counted(score?.hits ?? 0, "hit"),
    plan.lives && counted(Math.max(0, plan.lives - (score?.faults ?? 0)), "life", "lives"),
  ];
  const line = progress.filter(Boolean).join(" · ");
  const latest = responses[responses.length - 1];
  if (isFalseStart) return { who, figure: "False start", line, tone: "fault" };
  if (!latest) return { who, figure: "Go", line };
  return { who, figure: verdict(latest), label: latest.outcome === "hit" ? "Reaction" : undefined, line, tone: isRight(latest) ? "good" : "fault" };
}

/**
 * The rounds to set side by side: those that are over, in a drill that has several.
 * @param {Session} session
 */
export function finishedRounds({ phase, plan, turn, turns, round = 0, is_between_rounds }) {
  const isUnderWay = phase !== "resting" && !is_between_rounds;
  return (plan.rounds ?? 1) > 1 ? (turns[turn].rounds ?? []).filter((each) => !isUnderWay || each.round < round) : [];
}

/**
 * The group whose class it is today: the one that last trained on this day of the week, or else
 * the latest to train, or else the first.
 * @param {Api.RosterGroup[]} groups
 * @param {Date} now
 */
export function todaysGroup(groups, now) {
  const weekday = (/** @type {Api.RosterGroup} */ group) => new Date(group.latest_start ?? NaN).getDay();
  const byLatest = [...groups].sort((one, other) => (other.latest_start ?? "").localeCompare(one.latest_start ?? ""));
  return byLatest.find((group) => weekday(group) === now.getDay()) ?? byLatest[0];
}
