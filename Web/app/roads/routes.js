// The library of routes.

import { api } from "../lib/api.js";
import { createCanvas } from "../lib/canvas.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatClock, formatDate, formatDistance, formatHeight, formatNumber } from "../lib/format.js";
import { button, field, pageHeader, select, stat } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { editButtons, terrainButton, uploader } from "./cards.js";
import { RouteLine } from "./route-line.js";
import { rideWithWorkout } from "./workout-choice.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  await loadStyle("roads/roads.css");
  const list = h("div", { class: "stack" });
  const upload = uploader("Add a route", (file) => api.post("/api/routes", file, { name: file.name }).then(refresh), signal);

  async function refresh() {
    const { routes } = await api.get("/api/routes");
    const advice = "To ride your own roads, drop a GPX, TCX or FIT file here, from any route planner or from a ride outdoors.";
    const cards = routes.map((route) => routeCard(route, refresh, signal));
    fill(list, routes.every((route) => route.built_in) && h("p", { class: "muted" }, advice), h("div", { class: "road-cards" }, cards));
  }

  await refresh();
  const past = button("From a past ride", () => addPastRide(refresh), { icon: "calendar" });
  fill(root, pageHeader("Routes", past, upload.controls), upload.messages, list);
}

/**
 * @param {Api.RouteListing} route
 * @param {() => unknown} onChange
 * @param {AbortSignal} signal
 */
function routeCard(route, onChange, signal) {
  const line = new RouteLine(route.drawing);
  /** @type {Api.CourseChoice} */
  const course = { kind: "route", route_id: route.id };
  const whole = { from: 0, to: line.metres, band: line.metres / 50 };
  const plan = createCanvas((...size) => line.drawPlan(...size, [{ metres: 0, paint: "--accent" }]), { label: "Map", signal });
  const profile =
    route.ascent_m === undefined
      ? h("p", { class: "muted" }, "No elevation: it rides flat.")
      : createCanvas((...size) => line.drawProfile(...size, whole), { label: "Profile", signal }).element;
  const addTerrain = (/** @type {File} */ file) => api.post("/api/routes/{id}/terrain", file, { id: route.id, name: file.name }).then(onChange);
  const isFlat = route.ascent_m === undefined;
  const edits = route.built_in
    ? h("span", { class: "badge" }, "Built in")
    : [terrainButton(isFlat ? "Add hills" : "Replace the hills", !isFlat, addTerrain), editButtons("/api/routes/{id}", route, "Its best times go too.", onChange)];
  return h(
    "article",
    { class: "card stack" },
    h("div", { class: "road-title" }, h("h2", { class: "truncate grow" }, route.name), edits),
    h("div", { class: "road-sketch" }, plan.element, profile),
    h(
      "div",
      { class: "road-stats" },
      stat("Distance", formatDistance(route.distance_m)),
      stat("Ascent", formatHeight(route.ascent_m)),
      stat("Steepest", formatNumber(route.max_grade_percent, 0, "%")),
      stat("Your best", formatClock(route.best_s)),
    ),
    h(
      "div",
      { class: "row" },
      button("Ride", () => startRide({ course }), { kind: "primary", icon: "play" }),
      button("With a workout", () => rideWithWorkout(course, "Ride with a workout", "The workout sets the power, and the road sets the speed."), { icon: "workout" }),
    ),
  );
}

/** @param {() => unknown} onAdded */
async function addPastRide(onAdded) {
  const { activities } = await api.get("/api/activities", { limit: 500 });
  const rides = activities.filter((ride) => ride.setting !== "indoor" && ride.distance_m);
  if (!rides.length) throw new Error("none of your rides has positions yet: import one that you rode outdoors");
  const choice = select(
    rides.map((ride) => [ride.id, `${formatDate(ride.day)}: ${ride.name ?? "Ride"}, ${formatDistance(ride.distance_m)}`]),
    rides[0].id,
  );
  const add = () => api.post("/api/activities/{id}/route", {}, { id: choice.value });
  if (await formDialog("Route from a past ride", [field("Ride", choice)], add, { label: "Add" })) await onAdded();
}
