// The start page: what is running, what to ride, and whether the devices are ready.

import { api } from "../lib/api.js";
import { allAthletes, currentAthlete } from "../lib/athlete.js";
import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatDateTime, formatDuration, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, notice, pageHeader } from "../lib/ui.js";
import { interruptionButtons, startRide } from "../start/start.js";
import { plannedCard } from "../transfer/planned.js";
import { athleteCard, devicesCard, recentCard } from "./cards.js";
import { showLink } from "./link.js";
import { workoutChooser } from "./workouts.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  // A part that fails, as with a damaged database, must not stand in the way of a ride.
  const failed = (/** @type {unknown} */ error) => notice("error", sentence(error));
  const radio = h("div");
  const [service, rides, workouts, devices, recent] = await Promise.all([
    api.get("/api/service"),
    openRides(signal).catch(failed),
    workoutChooser(signal).catch(failed),
    devicesCard(radio, signal).catch(failed),
    recentCard().catch(failed),
    loadStyle("home/home.css"),
  ]);
  const freeRide = button("Free ride", () => startRide({}), { kind: "primary", icon: "play" });
  const elsewhere = button("Use another screen", () => showLink(service), {
    kind: "quiet",
    icon: "copy",
  });
  fill(
    root,
    pageHeader("Ready to ride?", freeRide),
    service.warning && notice("error", sentence(service.warning)),
    radio,
    rides,
    h(
      "div",
      { class: "home" },
      h("div", { class: "stack home-status" }, devices, athleteCard(signal)),
      h("div", { class: "stack home-choices" }, plannedCard(signal), workouts, outings()),
      h("div", { class: "stack home-recent" }, recent, elsewhere),
    ),
  );
}

function outings() {
  /** @type {[string, import("../lib/icons.js").IconName, string, string][]} */
  const places = [
    ["#/routes", "mountain", "Ride a route", "Real roads, with their hills"],
    ["#/city", "city", "Play courier", "Deliveries against the clock"],
  ];
  const links = places.map(([href, name, title, text]) =>
    h(
      "a",
      { class: "card home-outing", href },
      icon(name),
      h("div", null, h("h3", null, title), h("small", null, text)),
    ),
  );
  return h("div", { class: "columns", style: { "--column": "240px" } }, links);
}

/**
 * The household's running rides, and this athlete's interrupted ones.
 * @param {AbortSignal} signal
 */
async function openRides(signal) {
  const element = h("div", { class: "stack home-rides" });

  async function refresh() {
    const { running, interrupted } = await api.get("/api/rides");
    const own = interrupted.filter((ride) => ride.athlete_id === currentAthlete().id);
    fillOnChange(element, [running, own], () => [
      running.map(({ id, name, athlete_id, is_standing_by, state, elapsed_s }) => {
        const isOwn = athlete_id === currentAthlete().id;
        if (isOwn && is_standing_by) {
          const next = state === "paused" ? "It is still paused" : "It carries on when you do";
          const text = `Interrupted after ${formatDuration(elapsed_s)} · ${next}`;
          return banner(name, text, ...interruptionButtons(id));
        }
        const rider = allAthletes().find((athlete) => athlete.id === athlete_id)?.name ?? "Someone";
        const open = button(isOwn ? "Back to the ride" : "Watch", `#/ride/${id}`, {
          kind: isOwn ? "primary" : undefined,
        });
        const theirs = is_standing_by ? `Waiting for ${rider} to carry on` : `${rider} is riding`;
        return banner(name, isOwn ? "Running now" : theirs, open);
      }),
      own.map(({ id, name, start, duration_s }) =>
        banner(
          name,
          `Interrupted after ${formatDuration(duration_s)} · ${formatDateTime(start)}`,
          ...interruptionButtons(id),
        ),
      ),
    ]);
  }

  for (const name of ["rides", "reconnect"]) onEvent(name, refresh, signal);
  await refresh();
  return element;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
function banner(title, text, ...actions) {
  return h(
    "div",
    { class: "card row home-ride" },
    h("div", null, h("h2", null, title), h("small", null, text)),
    actions,
  );
}
