import assert from "node:assert/strict";
import test from "node:test";
import { soundBetween } from "../../Web/app/reflex/sound-choice.js";
import { callOf, finishedRounds, todaysGroup } from "../../Web/app/reflex/words.js";

const plan = { kind: "rounds", rounds: 3, round_s: 60, rest_s: 30 };
const moment = (phase, turn = {}, rest = {}) => ({
  leftS: rest.leftS,
  session: { phase, plan, turn: 0, responses: [], is_between_rounds: false, turns: [{ name: "Ana", status: "up", ...turn }], ...rest },
});

test("a turn has a countdown, bells, and a sound for each punch", () => {
  const score = { hits: 1, faults: 1 };
  const moments = [
    moment("connecting"),
    ...[3, 2.5, 1.9, 0.9, 0].map((leftS) => moment("get_ready", {}, { leftS })),
    moment("running"),
    moment("running", { score: { hits: 1, faults: 0 } }),
    moment("running", { score }),
    moment("running", { score }, { is_between_rounds: true }),
    moment("running", { score }),
    moment("resting", { score, status: "done", is_best: true }),
  ];
  const heard = moments.map((now, index) => soundBetween(now, moments[index - 1])).filter(Boolean);
  assert.deepEqual(heard, ["count", "count", "count", "bell", "hit", "fault", "bell", "bell", "best"]);
});

test("the call gives the latest time with the round's clock", () => {
  const { session } = moment("running", { score: { hits: 7 } }, { round: 1, responses: [{ outcome: "hit", reaction_ms: 312 }] });
  assert.deepEqual(callOf(session, 41.2, false), { who: "Ana", figure: "312 ms", label: "Reaction", line: "Round 2 of 3 · 0:42 left · 7 hits", tone: "good" });
});

test("a finished turn's figure is named as its score, and a drill without rounds names none", () => {
  const score = { median_ms: 356, accuracy_percent: 87.5 };
  const turn = { status: "done", mark: { value: 407 }, score, rounds: [{ round: 0, heart_rate_bpm: 128 }] };
  const { session } = moment("resting", turn, { plan: { kind: "random" } });
  const { figure, label, line } = callOf(session, undefined, false);
  assert.deepEqual([label, figure, line], ["Score", "407 ms", "median 356 ms · 88% accurate · mean 128 bpm"]);
  assert.deepEqual(finishedRounds(session), []);
});

test("a round is listed once it is over", () => {
  const rounds = [{ round: 0 }, { round: 1 }];
  const states = [["running", false], ["running", true], ["resting", false]];
  const listed = states.map(([phase, is_between_rounds]) => finishedRounds(moment(phase, { rounds }, { round: 1, is_between_rounds }).session));
  assert.deepEqual(listed.map((each) => each.length), [1, 2, 2]);
});

test("today's class is that of the group which trains on this weekday, or else the latest", () => {
  const groups = [{ name: "New" }, { name: "Mondays", latest_start: "2024-01-01T12:00:00" }, { name: "Fridays", latest_start: "2024-01-05T12:00:00" }];
  const names = [8, 9].map((day) => todaysGroup(groups, new Date(2024, 0, day)).name);
  assert.deepEqual(names, ["Mondays", "Fridays"]);
});
