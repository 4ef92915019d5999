// The part of the ride screen that shows a route or a city.

import { fill, h, loadStyle } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { notice } from "../lib/ui.js";
import { createCityView } from "./city-view.js";
import { createRouteView } from "./route-view.js";

/**
 * @typedef {object} View
 * @property {HTMLElement[]} elements
 * @property {(course: Api.CourseStatus, ride: Api.RideStatus) => void} update
 * @property {(event: KeyboardEvent) => boolean} [key] Returns whether it used the key.
 */

/**
 * @param {HTMLElement} container
 * @param {Api.CourseChoice} choice What the ride was started with.
 * @param {(choice: string) => unknown} steer
 */
export async function createCourseView(container, choice, steer) {
  await loadStyle("roads/roads.css");
  const life = new AbortController();
  const making = choice.kind === "route" ? createRouteView(choice, life.signal) : createCityView(choice, steer, life.signal);
  // The ride goes on without its map, which may have been deleted meanwhile.
  /** @type {View} */
  const view = await making.catch((error) => ({ elements: [notice("warning", sentence(error))], update() {} }));
  fill(container, h("div", { class: "road" }, view.elements));
  return {
    update: view.update,
    key: (/** @type {KeyboardEvent} */ event) => view.key?.(event) ?? false,
    destroy: () => life.abort(),
  };
}
