// Every page of the app. Its module is loaded on the first visit.

/**
 * A page's module exports `render(root, params, signal)`. `params.id` is the second segment of the
 * address, `params.rest` is every segment after the first, and `params.query` is what follows a
 * `?`. The signal aborts when the page is left. If `render` throws, the shell shows the error.
 * @typedef {{ id: string, rest: string[], query: URLSearchParams }} Params
 *
 * @typedef {object} Page
 * @property {string} title
 * @property {string} module
 * @property {import("../lib/icons.js").IconName} [icon] Pages with one are in the navigation.
 * @property {boolean} [isMain] Whether a phone shows it in the bar, rather than under More.
 * @property {string} [under] The entry of the navigation that it belongs to.
 * @property {boolean} [isBare] Whether it fills the screen, with no navigation.
 */

/** @type {[string, Page][]} */
const entries = [
  ["", { title: "Ride", module: "home/home.js", icon: "bike", isMain: true }],
  ["workouts", { title: "Workouts", module: "workouts/library.js", icon: "workout", isMain: true }],
  ["routes", { title: "Routes", module: "roads/routes.js", icon: "mountain" }],
  ["city", { title: "City", module: "roads/city.js", icon: "city" }],
  ["reflex", { title: "Reflex", module: "reflex/reflex.js", icon: "target" }],
  ["history", { title: "History", module: "history/history.js", icon: "calendar", isMain: true }],
  ["progress", { title: "Progress", module: "history/progress.js", icon: "chart" }],
  ["devices", { title: "Devices", module: "devices/devices.js", icon: "bluetooth", isMain: true }],
  ["athletes", { title: "Athletes", module: "history/athletes.js", icon: "user" }],
  ["transfer", { title: "Import and export", module: "transfer/transfer.js", icon: "transfer" }],
  ["editor", { title: "Editor", module: "workouts/editor.js", under: "workouts" }],
  ["activities", { title: "Activity", module: "history/activity.js", under: "history" }],
  ["diagnostics", { title: "Diagnostics", module: "devices/diagnostics.js", under: "devices" }],
  ["ride", { title: "Riding", module: "ride/ride.js", isBare: true }],
  ["strip", { title: "Strip", module: "ride/strip.js", isBare: true }],
];

/** By the address's first segment. */
export const pages = new Map(entries);
