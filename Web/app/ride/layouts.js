// Which layout the ride screen has. Each is a file in layouts/, loaded when a ride needs it.

/**
 * What a layout puts in the frame. The frame adds the header, the message line, the faults and the controls.
 * @typedef {object} Layout
 * @property {string} className Goes on the screen's grid, whose areas include `header`, `stage` and `controls`.
 * @property {import("../lib/dom.js").Child} panels Children of that grid.
 * @property {import("../lib/dom.js").Child} [stage] Stands under the message line.
 * @property {(event: KeyboardEvent) => boolean} [key] Gets each key first, and returns whether it used it.
 *
 * The signal aborts when the ride ends, the page is left, or another layout takes over.
 * @typedef {(feed: import("./feed.js").Feed, signal: AbortSignal) => Layout | Promise<Layout>} CreateLayout
 * @typedef {() => Promise<{ createLayout: CreateLayout }>} LoadLayout
 */

/** @type {LoadLayout} */
const power = () => import("./layouts/power.js");

/**
 * The first that suits a ride is used.
 * @type {[suits: (ride: import("./feed.js").Ride) => boolean, load: LoadLayout][]}
 */
const layouts = [
  [({ status }) => Boolean(status.heart_rate?.is_morning_reading), () => import("./layouts/morning-reading.js")],
  [({ status, course }) => Boolean(status.heart_rate) && !course, () => import("./layouts/heart-rate.js")],
  [({ course }) => Boolean(course), () => import("./layouts/road.js")],
  [({ status }) => Boolean(status.erg), () => import("./layouts/erg.js")],
];

/**
 * It can change during a ride, as a device that connects late can change the way of training.
 * @param {import("./feed.js").Ride} ride
 */
export function layoutFor(ride) {
  return layouts.find(([suits]) => suits(ride))?.[1] ?? power;
}
