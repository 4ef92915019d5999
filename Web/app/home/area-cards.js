// Each area's part of the start page. Its module is loaded only for an athlete who has the area.

import { ownAreas } from "../lib/areas.js";

/** @typedef {(signal: AbortSignal) => import("../lib/dom.js").Child | Promise<import("../lib/dom.js").Child>} Card */

/** @type {Record<import("../lib/areas.js").AreaId, () => Promise<{ card: Card }>>} */
const modules = {
  cycling: () => import("./cycling.js"),
  ergs: () => import("../erg/start-card.js"),
  heart_rate: () => import("./heart-rate.js"),
  game: () => import("./game.js"),
  boxing: () => import("./boxing.js"),
};

/**
 * In the athlete's order.
 * @param {AbortSignal} signal
 */
export function areaCards(signal) {
  return ownAreas().map(async ({ id }) => (await modules[id]()).card(signal));
}
