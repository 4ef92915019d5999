// The districts that are nearest to being complete.

import { h } from "../../lib/dom.js";
import { cardWithControls } from "../../lib/ui.js";

/**
 * @param {Api.DistrictList} list
 * @param {(point: number[], name: string) => void} startAt
 */
export function districtCard({ districts, total, complete, reward }, startAt) {
  const rows = districts.slice(0, 5).map(({ name, fraction, centre_m: centre }) =>
    h(
      "button",
      { type: "button", class: "lobby-district", title: `Start in the ${name} district`, onclick: () => startAt(centre, `the ${name} district`) },
      h("b", { class: "truncate" }, name),
      h("span", null, fraction === 1 ? "Complete" : `${Math.round(fraction * 100)}%`),
      h("progress", { value: fraction, "aria-hidden": "true" }),
    ),
  );
  return cardWithControls(
    "Districts",
    h("span", { class: `badge ${complete > 0 ? "good" : ""}` }, `${complete} of ${total} complete`),
    h("p", { class: "muted" }, `Ride most of a district's streets for ${reward} coins. Tap one to start there.`),
    h("div", null, rows),
  );
}
