// Every page of the app. Its module is loaded on the first visit.

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {() => Promise<{ render: import("../lib/page.js").Render }>} load
 * @property {import("../lib/icons.js").IconName} [icon] Pages with one are in the navigation.
 * @property {boolean} [isMain] Whether a phone shows it in the bar, rather than under More.
 * @property {import("../lib/areas.js").AreaId[]} [areas] It is in the navigation only for these. Its address always works.
 * @property {string} [under] The entry of the navigation that it belongs to.
 * @property {boolean} [isBare] Whether it fills the screen, with no navigation.
 */

/** @type {Page["areas"]} */
const recorded = ["cycling", "ergs", "heart_rate", "game"];

/** @type {[string, Page][]} */
const entries = [
  ["", { title: "Ride", load: () => import("../home/home.js"), icon: "bike", isMain: true }],
  ["plan", { title: "Plan", load: () => import("../coach/plan.js"), icon: "flag", areas: ["cycling", "ergs", "heart_rate"] }],
  ["workouts", { title: "Workouts", load: () => import("../workouts/library.js"), icon: "workout", isMain: true, areas: recorded }],
  ["routes", { title: "Routes", load: () => import("../roads/routes.js"), icon: "mountain", areas: ["cycling", "game"] }],
  ["city", { title: "City", load: () => import("../roads/city.js"), icon: "city", areas: ["game"] }],
  ["reflex", { title: "Reflex", load: () => import("../reflex/reflex.js"), icon: "target", areas: ["boxing"] }],
  ["history", { title: "History", load: () => import("../history/history.js"), icon: "calendar", isMain: true, areas: recorded }],
  ["progress", { title: "Progress", load: () => import("../progress/progress.js"), icon: "chart", areas: recorded }],
  ["bests", { title: "Bests", load: () => import("../erg/bests.js"), icon: "trophy", areas: ["ergs"] }],
  ["morning", { title: "Morning", load: () => import("../heart/morning.js"), icon: "wave", areas: ["heart_rate"] }],
  ["devices", { title: "Devices", load: () => import("../devices/devices.js"), icon: "bluetooth", isMain: true }],
  ["athletes", { title: "Athletes", load: () => import("../athletes/athletes.js"), icon: "user" }],
  ["transfer", { title: "Import and export", load: () => import("../transfer/transfer.js"), icon: "transfer" }],
  ["editor", { title: "Editor", load: () => import("../workouts/editor.js"), under: "workouts" }],
  ["activities", { title: "Activity", load: () => import("../activity/activity.js"), under: "history" }],
  ["buttons", { title: "Buttons", load: () => import("../buttons/buttons.js"), under: "devices" }],
  ["diagnostics", { title: "Diagnostics", load: () => import("../devices/diagnostics.js"), under: "devices" }],
  ["ride", { title: "Training", load: () => import("../ride/ride.js"), isBare: true }],
  ["reflex-tv", { title: "Class", load: () => import("../reflex/tv.js"), isBare: true }],
  ["strip", { title: "Strip", load: () => import("../ride/strip.js"), isBare: true }],
];

/** By the address's first segment. */
export const pages = new Map(entries);
