// The part of the ride screen that shows a route or a city.

import { fill, loadStyle } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { notice } from "../lib/ui.js";
import { createCityView } from "./city-view.js";
import { createRouteView } from "./route-view.js";

/**
 * @typedef {object} View
 * @property {HTMLElement[]} elements
 * @property {(course: Api.CourseStatus, ride: Api.RideStatus) => void} update
 * @property {(event: KeyboardEvent) => boolean} key Returns whether it used the key.
 *
 * @typedef {(choice: string) => unknown} Steer
 */

/**
 * @param {HTMLElement} container
 * @param {string} rideId
 * @param {Api.CourseChoice} choice What the ride was started with.
 * @param {Steer} steer
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function createCourseView(container, rideId, choice, steer, signal) {
  await Promise.all([loadStyle("roads/roads.css"), loadStyle("course/course.css")]);
  const making = choice.kind === "route" ? createRouteView(rideId, choice, signal) : createCityView(rideId, choice, steer, signal);
  // The ride goes on without its map, which may have been deleted meanwhile.
  const view = await making.catch((error) => ({ elements: [notice("warning", sentence(error))], update() {}, key: () => false }));
  fill(container, view.elements);
  return view;
}
