// The coach's view of a class: the turn that is under way, its controls, and the queue.

import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, fillOnChange, h, loadStyle, onKey } from "../lib/dom.js";
import { counted, sentence } from "../lib/format.js";
import { showError } from "../lib/toast.js";
import { button, emptyState, notice, pageHeader } from "../lib/ui.js";
import { keepAwake } from "../lib/wake.js";
import { createCall } from "./call.js";
import { followClass } from "./class-feed.js";
import { queueCard, skipTurn, takeTurn } from "./queue.js";
import { createScreenBoard } from "./screen-board.js";
import { createSounds } from "./sounds.js";
import { askToStart } from "./start.js";
import { boardSize } from "./targets.js";

/** @typedef {import("./words.js").Session} Session */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function renderSession(root, signal) {
  await loadStyle("reflex/class.css");
  const [header, problems, queue] = [h("div"), h("div"), h("div")];
  const [content, board, actions] = ["stack", "reflex-board-slot", "row reflex-actions"].map((name) => h("div", { class: name }));
  const [call, sounds] = [createCall(6), createSounds(signal)];
  const live = h("section", { class: "card reflex-live" }, call.element, board, actions);
  const tools = h("div", { class: "row" }, sounds.control, button("TV view", "#/reflex-tv"));
  const layout = [header, problems, h("div", { class: "columns" }, live, h("div", { class: "stack" }, queue, tools))];
  let boardLife = new AbortController();
  signal.addEventListener("abort", () => boardLife.abort());
  /** @type {import("./class-feed.js").Moment | undefined} */
  let latest;

  function fillScreen() {
    live.classList.toggle("filling");
    if (latest) draw(latest);
  }

  /** @param {import("./class-feed.js").Moment} moment */
  function draw(moment) {
    latest = moment;
    const { session } = moment;
    fillOnChange(content, Boolean(session), () => (session ? layout : noClass()));
    if (!session) return;
    const { name, phase, turn, turns, next_turn, warning } = session;
    const size = session.device === "screen" ? boardSize(session.plan) : 0;
    const isFilling = live.classList.contains("filling");
    fillOnChange(header, name, () => pageHeader(name, button("Close", () => close(latest?.session))));
    const faults = [warning, ...turns.filter((_, number) => number === turn || number === next_turn).map(({ problem }) => problem)];
    fillOnChange(problems, faults, () => faults.map((fault) => fault && notice("error", sentence(fault))));
    call.update(session, moment);
    live.classList.toggle("with-board", size > 0);
    fillOnChange(board, size, () => {
      boardLife.abort();
      boardLife = new AbortController();
      return size > 0 && createScreenBoard(size, boardLife.signal);
    });
    const isCounting = phase === "resting" && session.left_s !== undefined;
    const statuses = turns.map((each) => [each.athlete_id, each.status, each.place, each.strap_problem, each.status !== "up" && each.mark]);
    fillOnChange(actions, [turn, statuses, isCounting, isFilling, size], () => [
      controls(session, isCounting),
      (size > 0 || isFilling) && button(isFilling ? "Shrink" : "Fill the screen", fillScreen, { icon: isFilling ? "close" : "up", iconOnly: isFilling }),
    ]);
    fillOnChange(queue, [statuses, session.changeover_s], () => queueCard(session));
  }

  onKey((event) => {
    const session = latest?.session;
    if (event.key === "Escape" && live.classList.contains("filling")) fillScreen();
    else if (event.key !== "g" || !session) return false;
    else if (session.phase !== "resting") stop().catch(showError);
    else takeTurn(session.next_turn ?? session.turn).catch(showError);
    return true;
  }, signal);
  fill(root, content);
  keepAwake(root, signal);
  await followClass((now, before) => {
    draw(now);
    sounds.play(now, before);
  }, signal);
}

const stop = () => api.post("/api/reflex/session/stop", {});

/**
 * @param {Session} session
 * @param {boolean} isCounting Whether the next turn is about to start by itself.
 */
function controls({ phase, turn, turns, next_turn: next, group }, isCounting) {
  if (phase !== "resting") {
    return [button("Stop", stop, { icon: "stop" }), turns.length > 1 && button("Skip", () => skipTurn(turn), { icon: "skip" })];
  }
  const athleteIds = turns.filter(({ status }) => status !== "skipped").map(({ athlete_id }) => athlete_id);
  return [
    next === undefined
      ? button("Next drill", () => askToStart({ group: { name: group }, athleteIds }), { kind: "primary" })
      : button(`Go: ${turns[next].name}`, () => takeTurn(next), { kind: "primary", icon: "play" }),
    isCounting && button("Wait", stop, { icon: "pause" }),
    next !== turn && button("Again", () => takeTurn(turn), { icon: "repeat" }),
  ];
}

function noClass() {
  const back = button("Start a class", "#/reflex", { kind: "primary" });
  return emptyState("target", "No class is open", "Start one for a group, or run a drill from the list.", back);
}

/** @param {Session | undefined} session */
async function close(session) {
  const left = session?.turns.filter(({ status }) => status === "waiting" || status === "up").length ?? 0;
  const warning = left > 0 ? `${counted(left, "boxer has", "boxers have")} not finished a turn. ` : "";
  if (!(await confirmDialog("Close this class?", `${warning}The results so far are kept.`, "Close class"))) return;
  await api.delete("/api/reflex/session");
  location.hash = "#/reflex";
}
