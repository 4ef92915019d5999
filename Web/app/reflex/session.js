// A drill as it runs, and the queue of athletes who take turns at it.

import { api } from "../lib/api.js";
import { chooseAthlete } from "../lib/athlete.js";
import { fill, fillOnChange, h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { sentence } from "../lib/format.js";
import { button, card, emptyState, notice, pageHeader } from "../lib/ui.js";
import { keepAwake } from "../lib/wake.js";
import { boardSize, formatMs, formatPercent, ledClass, scoreStats, targetName } from "./parts.js";
import { createScreenBoard } from "./screen-board.js";

/** @typedef {Required<Api.DrillSessionView>} Session */

/** @type {Record<string, string>} */
const outcomes = { miss: "Miss", wrong: "Wrong", early: "Early" };

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function renderSession(root, signal) {
  const [content, header, call, board, actions, steps, queue] = Array.from({ length: 7 }, () =>
    h("div"),
  );
  content.className = "reflex-session";
  const live = h("section", { class: "card stack" }, call, board, actions);
  const side = h("div", { class: "stack" }, steps, queue);
  const layout = [header, h("div", { class: "columns" }, live, side)];
  let boardLife = new AbortController();
  signal.addEventListener("abort", () => boardLife.abort());
  let eventCount = 0;

  /** @param {Api.DrillSessionView} view It has no key while there is no session, and else has all. */
  function draw(view) {
    fillOnChange(content, Boolean(view.phase), () => (view.phase ? layout : noSession()));
    if (!view.phase) return;
    const session = /** @type {Session} */ (view);
    const { name, phase, turn, turns } = session;
    const size = session.device === "screen" ? boardSize(session.steps) : 0;
    fillOnChange(header, name, () => pageHeader(name, button("Close", end)));
    fill(call, callOut(session));
    fillOnChange(board, size, () => {
      boardLife.abort();
      boardLife = new AbortController();
      return size > 0 && createScreenBoard(size, boardLife.signal);
    });
    const isResting = phase === "resting";
    const facts = isResting ? [turn, turns] : "running";
    fillOnChange(actions, facts, () =>
      isResting
        ? afterTurn(session)
        : button("Stop", () => api.post("/api/reflex/session/stop", {}), { icon: "stop" }),
    );
    fill(steps, card("This turn", scoreStats(turns[turn].score ?? {}), stepChips(session)));
    fillOnChange(queue, [isResting, turn, turns], () => turns.length > 1 && queueCard(session));
  }

  async function load() {
    const before = eventCount;
    const session = await api.get("/api/reflex/session");
    if (eventCount === before) draw(session);
  }

  /** @param {Api.DrillSessionView} session */
  function follow(session) {
    eventCount += 1;
    draw(session);
  }

  onEvent("reflex", follow, signal);
  onEvent("reconnect", load, signal);
  fill(root, content);
  keepAwake(root, signal);
  await load();
}

function noSession() {
  const back = button("Choose a drill", "#/reflex", { kind: "primary" });
  return emptyState("target", "No drill is running", "Run one from the list of drills.", back);
}

async function end() {
  await api.delete("/api/reflex/session");
  location.hash = "#/reflex";
}

/** @param {number} turn */
function takeTurn(turn) {
  return api.post("/api/reflex/session/turns/{number}", {}, { number: turn });
}

/** @param {Api.StepResponse} response */
function verdict(response) {
  return outcomes[response.outcome] ?? formatMs(response.reaction_ms);
}

/**
 * What the gym reads from a few metres away.
 * @param {Session} session
 */
function callOut({ phase, turn, turns, responses, steps }) {
  const latest = responses[responses.length - 1];
  const progress = `${responses.length} of ${steps.length} steps`;
  const isDone = responses.length === steps.length;
  /** @type {Record<string, [string, string]>} */
  const wording = {
    connecting: ["Connecting", "Looking for the board, for up to 30 s"],
    get_ready: ["Get ready", "The first target lights in 3 s"],
    running: [latest ? verdict(latest) : "Go", progress],
    reconnecting: ["Reconnecting", "The drill runs on, and no step is lost"],
    resting: [isDone ? "Done" : "Stopped", progress],
  };
  const [headline, detail] = wording[phase];
  const isFault = phase === "running" && latest && latest.outcome !== "hit";
  return h(
    "div",
    { class: "reflex-call", role: "status" },
    h("h2", { class: "truncate" }, turns[turn].name),
    h("b", { class: isFault && "fault" }, headline),
    h("span", { class: "muted" }, phase.endsWith("connecting") && spinner(), detail),
  );
}

function spinner() {
  return h("span", { class: "spinner" });
}

/** @param {Session} session */
function afterTurn({ turn, turns, device }) {
  const { athlete_id: id, problem, score } = turns[turn];
  const order = turns.map((_, offset) => (turn + 1 + offset) % turns.length);
  const next = order.find((index) => index !== turn && !turns[index].score);
  const origin = device === "screen" ? "screen" : /^demo:/i.test(device) ? "demo" : "real";
  const showResults = () => {
    location.hash = `#/reflex/results?origin=${origin}`;
    chooseAthlete(id);
  };
  const buttons = [
    next !== undefined &&
      button(`Next: ${turns[next].name}`, () => takeTurn(next), { kind: "primary", icon: "next" }),
    button("Again", () => takeTurn(turn), { icon: "repeat" }),
    score && button("Results", showResults, { icon: "chart" }),
  ];
  return h(
    "div",
    { class: "stack" },
    problem && notice("error", sentence(problem)),
    h("div", { class: "row" }, buttons),
  );
}

/** @param {Session} session */
function stepChips({ responses }) {
  // Steps show only once they are over, or a boxer who can see the screen would know what comes.
  const chips = responses.map((response) =>
    h(
      "span",
      { class: response.outcome === "hit" ? ledClass(response.target) : "fault" },
      h("b", null, targetName(response.target)),
      verdict(response),
    ),
  );
  return h("div", { class: "reflex-steps" }, chips);
}

/** @param {Session} session */
function queueCard({ phase, turn, turns }) {
  const rows = turns.map(({ name, score }, index) => {
    const figures = score && `${formatMs(score.median_ms)} · ${formatPercent(score.accuracy_percent)}`;
    const start = button(`Start ${name}'s turn`, () => takeTurn(index), {
      icon: score ? "repeat" : "play",
      iconOnly: true,
    });
    return h(
      "li",
      null,
      h("span", { class: "grow truncate" }, name),
      h("span", { class: "muted" }, figures ?? "Waiting"),
      phase === "resting" ? start : index === turn && h("span", { class: "badge accent" }, "Now"),
    );
  });
  return card("Queue", h("ul", { class: "list" }, rows));
}
