// A class's queue on the coach's page: each boxer's turn, skipping, and late arrivals.

import { api } from "../lib/api.js";
import { refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button, cardWithControls, field, select, toggle } from "../lib/ui.js";
import { changeoverS } from "./start.js";
import { describeMark, describeScore, formatMark } from "./words.js";

/** @typedef {import("./words.js").Session} Session */

/** @param {number} number */
export const takeTurn = (number) => api.post("/api/reflex/session/turns/{number}", {}, { number });

/** @param {number} number */
export const skipTurn = (number) => api.post("/api/reflex/session/turns/{number}/skip", {}, { number });

export const statusWords = { waiting: "Waiting", up: "Up now", done: "Done", stopped: "Stopped", skipped: "Skipped" };

/** @param {Session} session */
export function queueCard(session) {
  const { turns, phase, changeover_s, plan } = session;
  const done = turns.filter(({ status }) => status === "done").length;
  const followOn = (/** @type {boolean} */ isOn) =>
    api.put("/api/reflex/session/changeover", { changeover_s: isOn ? changeoverS : undefined });
  // Those who have a place come first and in its order, as on the TV. The others keep the queue's.
  const placeOf = (/** @type {Api.DrillTurn} */ turn) => turn.place ?? turns.length + 1;
  const ranked = [...turns.entries()].sort(([, one], [, other]) => placeOf(one) - placeOf(other));
  return cardWithControls(
    `${done} of ${turns.length} done`,
    button("Add a boxer", () => askForLateBoxer(session), { icon: "plus" }),
    turns.length > 1 && toggle("Turns follow by themselves", changeover_s !== undefined, followOn),
    h("ul", { class: "list reflex-queue" }, ranked.map(([number, turn]) => row(turn, number, phase === "resting"))),
    h("small", null, describeMark(plan)),
  );
}

/**
 * @param {Api.DrillTurn} turn
 * @param {number} number
 * @param {boolean} isResting
 */
function row({ athlete_id, name, status, place, mark, score, is_best, strap_problem }, number, isResting) {
  const isDone = status === "done";
  const about = [
    h("small", null, isDone ? describeScore(score) : statusWords[status]),
    strap_problem && h("small", { class: "trend-worse" }, `No heart rate. ${sentence(strap_problem)}`),
  ];
  return h(
    "li",
    { class: status },
    h("span", { class: "reflex-place", "data-place": place }, place),
    h("a", { class: "grow", href: `#/reflex/results/${athlete_id}` }, h("b", null, name), about),
    isDone && h("b", null, formatMark(mark), h("small", { class: is_best ? "gain" : undefined }, is_best ? "Best" : "Score")),
    status === "waiting" && button(`Skip ${name}`, () => skipTurn(number), { kind: "quiet", icon: "skip", iconOnly: true }),
    isResting && button(`Start ${name}`, () => takeTurn(number), { kind: "quiet", icon: isDone ? "repeat" : "play", iconOnly: true }),
  );
}

/** @param {Session} session */
async function askForLateBoxer({ turns, group }) {
  const { boxers } = await api.get("/api/reflex/boxers");
  const absent = boxers.filter((boxer) => !turns.some((turn) => turn.athlete_id === boxer.athlete_id));
  const name = h("input", { maxlength: 100, autocapitalize: "words" });
  const nameField = field("Name", name);
  const showName = () => (nameField.hidden = who.value !== "");
  /** @type {import("./parts.js").Choices} */
  const choices = absent.map((boxer) => [String(boxer.athlete_id), boxer.name]);
  const who = select([...choices, ["", "Someone new"]], choices[0]?.[0] ?? "", showName);
  showName();

  async function add() {
    if (who.value) return api.post("/api/reflex/session/turns", { athlete_id: Number(who.value) });
    const roster = await api.post("/api/reflex/boxers", { names: name.value, group });
    await refreshAthletes();
    const isMeant = (/** @type {Api.Boxer} */ boxer) =>
      boxer.name.toLowerCase() === name.value.trim().toLowerCase() || !boxers.some((old) => old.athlete_id === boxer.athlete_id);
    for (const { athlete_id } of roster.boxers.filter(isMeant)) await api.post("/api/reflex/session/turns", { athlete_id });
  }
  await formDialog("Add a boxer", [field("Boxer", who), nameField], add, { label: "Add" });
}
