// The library of routes.

import { api } from "../lib/api.js";
import { createCanvas } from "../lib/canvas.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatClock, formatDate, formatDistance, formatDuration, formatHeight, formatNumber } from "../lib/format.js";
import { button, emptyState, field, pageHeader, select, stat } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { editButtons, uploader } from "./cards.js";
import { RouteLine } from "./route-line.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  await loadStyle("roads/roads.css");
  const list = h("div");
  const upload = uploader("Add a route", "/api/routes", refresh, signal);

  async function refresh() {
    const { routes } = await api.get("/api/routes");
    const advice = "Drop a GPX, TCX or FIT file here, from any route planner or from a ride outdoors. The trainer then follows its hills.";
    const cards = routes.map((route) => routeCard(route, refresh, signal));
    const empty = emptyState("mountain", "No routes yet", advice, button("Play the courier game", "#/city", { icon: "city" }));
    fill(list, routes.length ? h("div", { class: "road-cards" }, cards) : empty);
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
  return h(
    "article",
    { class: "card stack" },
    h("div", { class: "road-title" }, h("h2", { class: "truncate grow" }, route.name), route.id > 0 && editButtons("/api/routes/{id}", route, "Its best times go too.", onChange)),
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
      button("With a workout", () => rideWithWorkout(course), { icon: "workout" }),
    ),
  );
}

/** @param {Api.CourseChoice} course */
async function rideWithWorkout(course) {
  const { workouts } = await api.get("/api/workouts");
  const choice = select(workouts.map((workout, index) => [String(index), `${workout.name} (${formatDuration(workout.duration_s)})`]), "0");
  const fields = [field("Workout", choice, "The workout sets the power, and the road sets the speed.")];
  if (await formDialog("Ride with a workout", fields, () => {}, { label: "Ride" })) {
    await startRide({ course, workout_id: workouts[Number(choice.value)].id });
  }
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
