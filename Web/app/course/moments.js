// Shows what has just happened in a shift. A delivery takes the middle of the screen, and the rest get a line.

import { h } from "../lib/dom.js";
import { formatChange } from "../lib/format.js";
import { confetti, medalBadge, starRow } from "../roads/awards.js";
import { eventsAfter } from "./cues.js";

const [largeMilliseconds, smallMilliseconds] = [4200, 2600];
/** @type {Record<string, string | undefined>} */
const headings = { delivered: "Delivered!", late: "Late", lost: "Job lost", medal: "A medal!", complete: "Shift complete!" };

/** @returns {import("./job-panel.js").Panel} */
export function momentPanel() {
  const element = h("div", { class: "course-moments", role: "status" });
  /** @type {Api.CourierCourse | undefined} */
  let before;
  /** @type {HTMLElement[]} */
  let waiting = [];

  function showNext() {
    const next = waiting.shift();
    element.replaceChildren(next ?? "");
    if (next) setTimeout(showNext, next.matches(".large") ? largeMilliseconds : smallMilliseconds);
  }

  return {
    element,
    update(status) {
      if (status.kind !== "courier") return;
      const fresh = eventsAfter(before, status).filter((event) => event.kind !== "offers");
      before = status;
      if (fresh.length === 0) return;
      // Lines that had no turn yet are out of date.
      waiting = [...waiting.filter((card) => card.matches(".large")), ...fresh.map((event) => momentCard(event, status))].slice(-3);
      if (!element.firstElementChild) showNext();
    },
  };
}

/**
 * @param {Api.ShiftEvent} event
 * @param {Api.CourierCourse} status
 */
function momentCard({ kind, text, coins, stars, parts }, { medal }) {
  const heading = headings[kind];
  if (!heading) return h("p", { class: "course-panel course-moment", "data-kind": kind }, text);
  return h(
    "div",
    { class: "course-panel course-moment large", "data-kind": kind },
    kind !== "late" && kind !== "lost" && confetti(),
    (kind === "medal" || kind === "complete") && medal && medalBadge(medal),
    h("h2", null, heading),
    Boolean(stars) && starRow(stars ?? 0),
    Boolean(coins) && h("b", { class: "course-coins" }, h("i", { class: "road-coin" }), formatChange(coins)),
    h("small", null, parts?.length ? parts.map((part) => `${part.label} ${part.coins}`).join(" · ") : text),
  );
}
