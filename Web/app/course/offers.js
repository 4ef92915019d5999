// The jobs to choose from: large while the rider decides, and small until the pick-up.

import { fillOnChange, h } from "../lib/dom.js";
import { formatHeight, formatNumber } from "../lib/format.js";
import { starRow } from "../roads/awards.js";
import { parcels } from "../roads/parcels.js";
import { formatNear } from "./words.js";

/**
 * @param {import("./course-view.js").Steer} steer
 * @param {(part: number) => void} onCover Is told how much of the screen, from its foot, the large cards hide.
 * @returns {import("./job-panel.js").Panel}
 */
export function offerPanel(steer, onCover) {
  const element = h("div", { class: "course-offers", role: "group", "aria-label": "Jobs on offer" });
  const row = h("div");
  const hint = h("p", { class: "course-panel" });
  element.append(row, hint);
  new ResizeObserver(() => onCover(element.dataset.choosing === "true" ? 1 - element.getBoundingClientRect().top / innerHeight : 0)).observe(element);
  return {
    element,
    update(status) {
      if (status.kind !== "courier") return;
      const offers = status.offers ?? [];
      element.hidden = offers.length === 0;
      element.dataset.choosing = String(status.choosing && offers.length > 0);
      fillOnChange(row, offers, () => offers.map((offer) => offerButton(offer, steer)));
      const words = offers.find((offer) => offer.selected)?.hint;
      fillOnChange(hint, words, () => [h("b", null, words), h("small", null, "Tap a job, or choose with ← → and take it with ↑")]);
    },
  };
}

/**
 * @param {Api.OfferStatus} offer
 * @param {import("./course-view.js").Steer} steer
 */
function offerButton({ id, kind, drops, stars, fare, address, distance_m: metres, climb_m: climb, duration_s: seconds, suggested_w: watts, new_percent: fresh, selected }, steer) {
  const facts = [
    starRow(stars),
    h("span", null, formatNear(metres) + (climb >= 5 ? ` ↗ ${formatHeight(climb)}` : "")),
    h("span", null, `${formatNumber(Math.max(1, seconds / 60))} min at ${watts} W`),
    fresh >= 10 && h("small", null, `${formatNumber(fresh)}% new streets`),
    h("small", { class: "truncate" }, address),
  ];
  return h(
    "button",
    { type: "button", class: "course-panel course-offer", "aria-pressed": selected, style: { "--tone": parcels[kind].colour }, onclick: () => steer(id) },
    h("span", { class: "course-offer-kind truncate" }, drops > 1 ? `${drops} drops` : parcels[kind].name),
    h("b", { class: "course-coins" }, h("i", { class: "road-coin" }), fare),
    h("span", { class: "course-offer-facts" }, facts),
  );
}
