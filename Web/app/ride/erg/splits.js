// The splits or intervals so far, the newest first.

import { fillOnChange, h } from "../../lib/dom.js";
import { formatNumber } from "../../lib/format.js";
import { formatTenths, grouped, paceUnit } from "../../lib/pace.js";

/** @param {import("../feed.js").Feed} feed */
export function splitsPanel(feed) {
  const element = h("section", { class: "ride-panel erg-live-splits", "aria-label": "Splits" });
  /** @type {(...cells: (string | number)[]) => HTMLElement} */
  const row = (...cells) => h("div", null, cells.map((cell) => h("span", null, cell)));
  feed.onChange(({ status: { erg, discipline } }) => {
    const splits = [...(erg?.splits ?? [])].reverse();
    fillOnChange(element, splits, () => [
      row("", "Time", "Metres", paceUnit(discipline.pace_distance_m), discipline.rate_unit),
      splits.map((split) => row(split.number, formatTenths(split.duration_s), grouped(split.distance_m), formatTenths(split.pace_s), formatNumber(split.rate))),
      splits.length === 0 && h("small", null, "Each split appears here."),
    ]);
  });
  return element;
}
