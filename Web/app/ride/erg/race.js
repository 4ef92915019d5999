// Two lanes: the athlete, and the pace boat or their own best.

import { h, setText, svg } from "../../lib/dom.js";
import { gapText } from "./faces.js";

/** A gap of this many seconds puts the boats half-way to the lanes' ends. Larger gaps never leave the picture. */
const halfwaySeconds = 3;

/** @param {string} kind */
function lane(kind) {
  const hull = svg("svg", { viewBox: "0 0 96 16", "aria-hidden": "true" }, svg("path", { d: "M0 8Q48-4 96 8Q48 20 0 8z" }));
  const name = h("span");
  return { name, element: h("div", { class: `erg-lane ${kind}` }, h("div", null, name, hull)) };
}

/** @param {import("../feed.js").Feed} feed */
export function raceLanes(feed) {
  const [own, rival, gap] = [lane("own"), lane("rival"), [h("span"), h("small")]];
  const element = h("section", { class: "ride-panel erg-race", "aria-label": "Race" }, h("div", null, own.element, rival.element), h("b", null, gap));
  setText(own.name, "You");
  feed.onChange(({ status: { erg } }) => {
    element.hidden = !erg?.race;
    if (!erg?.race) return;
    const { name, gap_s: seconds, gap_m: metres } = erg.race;
    setText(rival.name, name);
    gapText(erg.race).forEach((text, line) => setText(gap[line], text));
    element.classList.toggle("behind", metres <= -0.5);
    element.style.setProperty("--lead", String(seconds / (Math.abs(seconds) + halfwaySeconds)));
    // The buoys pass every 10 m.
    element.style.setProperty("--buoys", String(erg.distance_m / 10));
  });
  return element;
}
