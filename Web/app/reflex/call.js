// Who is up and how it is going, for the coach's page and the TV alike.

import { fillOnChange, h, setText } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { callOf, finishedRounds, formatMs, isRight, verdict } from "./words.js";

/** @param {number} shownSteps How many of the latest steps it lists. */
export function createCall(shownSteps) {
  const [who, label, figure, line, next] = [h("h2"), h("small"), h("b"), h("p"), h("p", { class: "reflex-next" })];
  const [steps, rounds] = [h("div", { class: "reflex-outcomes" }), h("div", { class: "reflex-rounds" })];
  return {
    element: h("div", { class: "reflex-call" }, who, label, figure, line, steps, rounds, next),

    /**
     * @param {import("./words.js").Session} session
     * @param {import("./class-feed.js").Moment} moment
     */
    update(session, { leftS, isFalseStart }) {
      const call = callOf(session, leftS, isFalseStart);
      const turn = session.turns[session.turn];
      fillOnChange(who, [call.who, turn.heart_rate_bpm], () => [fitted(call.who), pulse(turn.heart_rate_bpm)]);
      setText(label, call.label ?? "");
      setText(figure, call.figure);
      setText(line, call.line);
      figure.style.setProperty("--letters", String(call.figure.length));
      figure.className = call.tone ?? "";
      const latest = session.responses.slice(-shownSteps);
      fillOnChange(steps, latest, () =>
        latest.map((step) => h("span", { class: isRight(step) ? "good" : "fault" }, verdict(step).replace(" ms", ""))),
      );
      const shown = finishedRounds(session).slice(-4);
      fillOnChange(rounds, shown, () => shown.map(roundFigures));
      setText(next, whoIsNext(session, leftS));
    },
  };
}

/**
 * A name that is set smaller the longer it is, so that it shows whole in the height of one line.
 * @param {string} name
 */
export function fitted(name) {
  return h("span", { class: "reflex-name", style: { "--letters": String([...name].length) } }, h("span", null, name));
}

/** @param {number | undefined} bpm */
function pulse(bpm) {
  return bpm && h("span", { class: "reflex-heart" }, formatNumber(bpm, 0, "bpm"));
}

/** @param {Api.RoundScore} round */
function roundFigures({ round, median_ms, heart_rate_bpm }) {
  return h("div", null, h("small", null, `Round ${round + 1}`), h("span", null, formatMs(median_ms)), pulse(heart_rate_bpm));
}

/**
 * @param {import("./words.js").Session} session
 * @param {number | undefined} leftS
 */
function whoIsNext({ phase, turn, turns, next_turn }, leftS) {
  if (next_turn === undefined) return phase === "resting" && turns.length > 1 ? "Nobody is waiting" : "";
  if (next_turn === turn) return "";
  return `Next: ${turns[next_turn].name}${phase === "resting" && leftS !== undefined ? `, in ${Math.ceil(leftS)} s` : ""}`;
}
