// A bar of the heart rate zones, with a mark at the present rate and a frame around the target.

import { h } from "../lib/dom.js";
import { isKnown } from "../lib/format.js";
import { placeOnScale } from "./scale.js";

/** The page must have loaded heart.css. */
export function zoneBar() {
  const zones = [1, 2, 3, 4, 5].map((number) => h("span", { style: { "--zone": `var(--zone-${number})` } }));
  const [frame, mark] = [h("b"), h("i")];
  return {
    element: h("div", { class: "zone-bar", "aria-hidden": "true" }, zones, frame, mark),
    /**
     * @param {number[]} tops
     * @param {number | undefined} bpm
     * @param {number} [low] Of the target.
     * @param {number} [high]
     */
    show(tops, bpm, low, high) {
      const percent = (/** @type {number} */ rate) => 100 * placeOnScale(rate, tops);
      mark.hidden = !isKnown(bpm);
      if (isKnown(bpm)) mark.style.left = `${percent(bpm)}%`;
      frame.hidden = !isKnown(low);
      if (!isKnown(low) || !isKnown(high)) return;
      // The frame takes in its own last beats, so that the mark is inside it exactly when it is on target.
      Object.assign(frame.style, { left: `${percent(low - 0.5)}%`, right: `${100 - percent(high + 0.5)}%` });
    },
  };
}
