// The class on a TV: who is up, the live time and the ranking. It follows one class after another.

import { fill, fillOnChange, h, loadStyle, setText } from "../lib/dom.js";
import { button, emptyState } from "../lib/ui.js";
import { keepAwake } from "../lib/wake.js";
import { createCall, fitted } from "./call.js";
import { followClass } from "./class-feed.js";
import { statusWords } from "./queue.js";
import { createSounds } from "./sounds.js";
import { describeMark, formatMark, formatPercent } from "./words.js";

const mostRows = 16;

/** @type {import("../lib/page.js").Render} */
export async function render(root, _params, signal) {
  await Promise.all(["reflex", "class", "tv"].map((name) => loadStyle(`reflex/${name}.css`)));
  const [call, sounds] = [createCall(6), createSounds(signal)];
  const [title, scoring, ranking] = [h("h1", { class: "grow" }), h("small"), h("ol", { "aria-label": "Ranking" })];
  const stage = h("div", { class: "reflex-tv-stage" });
  const headings = h("div", { class: "reflex-tv-headings" }, h("small", null, "Accuracy"), h("small", null, "Score"));
  const layout = [call.element, h("section", { class: "card" }, headings, ranking, scoring)];
  const leave = button("Leave the TV view", "#/reflex/session", { kind: "quiet", icon: "close", iconOnly: true });
  fill(root, h("div", { class: "reflex-tv" }, h("header", { class: "spread" }, title, sounds.control, leave), stage));
  keepAwake(root, signal);

  await followClass((now, before) => {
    const { session } = now;
    sounds.play(now, before);
    setText(title, [session?.group, session?.name].filter(Boolean).join(" · ") || "Reflex");
    fillOnChange(stage, Boolean(session), () =>
      session ? layout : emptyState("target", "Waiting for a class", "Start one on a phone, and it shows here."),
    );
    if (!session) return;
    call.update(session, now);
    setText(scoring, describeMark(session.plan));
    const order = (/** @type {Api.DrillTurn} */ turn) => turn.place ?? 1000 + ["up", "waiting", "stopped", "skipped"].indexOf(turn.status);
    const current = session.turns[session.turn];
    const sorted = [...session.turns].sort((one, other) => order(one) - order(other));
    // A large class shows its leaders, and the boxer who is up.
    const cut = sorted.indexOf(current) < mostRows ? mostRows : mostRows - 1;
    const shown = sorted.filter((turn, index) => index < cut || turn === current);
    stage.style.setProperty("--rows", String(Math.max(8, shown.length)));
    fillOnChange(ranking, [session.turn, shown], () => shown.map((turn) => row(turn, turn === current)));
  }, signal);
}

/**
 * @param {Api.DrillTurn} turn
 * @param {boolean} isCurrent
 */
function row({ name, status, place, mark, score, is_best }, isCurrent) {
  const isScored = (status === "done" || status === "up") && mark?.value !== undefined;
  return h(
    "li",
    { class: status, "aria-current": isCurrent },
    h("span", { class: "reflex-place", "data-place": place }, place),
    fitted(name),
    is_best && h("small", { class: "gain" }, "Best"),
    h("small", null, isScored ? formatPercent(score?.accuracy_percent) : statusWords[status]),
    isScored && h("b", null, formatMark(mark)),
  );
}
