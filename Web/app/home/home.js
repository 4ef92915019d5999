// The start page: what is running, what to do in each area, and whether the devices are ready.

import { todayCard } from "../coach/today.js";
import { api } from "../lib/api.js";
import { chooseAreas, leadingArea, ridesBike, trains, words } from "../lib/areas.js";
import { allAthletes, athleteChanges, currentAthlete } from "../lib/athlete.js";
import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatDateTime, formatDuration, sentence } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, notice, pageHeader } from "../lib/ui.js";
import { interruptionButtons, startRide } from "../start/start.js";
import { plannedCard } from "../transfer/planned.js";
import { areaCards } from "./area-cards.js";
import { athleteCard, devicesCard, recentCard } from "./cards.js";
import { showLink } from "./link.js";
import { isFirstVisit, renderWelcome } from "./welcome.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  if (await isFirstVisit()) return renderWelcome(root, signal);
  // A part that fails, as with a damaged database, must not stand in the way of a ride.
  const failed = (/** @type {unknown} */ error) => notice("error", sentence(error));
  const radio = h("div");
  const isCoached = trains("cycling", "ergs", "heart_rate");
  const [service, rides, today, cards, devices, recent] = await Promise.all([
    api.get("/api/service"),
    openRides(signal).catch(failed),
    isCoached && todayCard(signal).catch(failed),
    Promise.all(areaCards(signal).map((card) => card.catch(failed))),
    trains("cycling", "ergs", "heart_rate", "game") && devicesCard(radio, signal).catch(failed),
    recentCard().catch(failed),
    loadStyle("home/home.css"),
  ]);
  const freeRide = words().session === "ride" && button("Free ride", () => startRide({}), { kind: isCoached || leadingArea().id === "game" ? undefined : "primary", icon: "play" });
  const coaching = isCoached && [plannedCard(signal), today];
  const coachLeads = leadingArea().id === "cycling";
  const choices = cards.flatMap((card) => (Array.isArray(card) ? card : [card]));
  // The coach comes right after the pieces, or after the live heart rate, the round timer and the morning reading.
  const coachPlace = leadingArea().id === "ergs" ? 1 : leadingArea().id === "heart_rate" ? 2 : choices.length;
  const greeting = () => `Ready to ${words().start.toLowerCase()}?`;
  const header = pageHeader(greeting(), freeRide);
  athleteChanges.addEventListener("update", () => header.querySelector("h1")?.replaceChildren(greeting()), { signal });
  const elsewhere = button("Use another screen", () => showLink(service), {
    kind: "quiet",
    icon: "copy",
  });
  const change = button("Add or hide an area", async () => (await chooseAreas()) && redrawPage(), {
    kind: "quiet",
    icon: "settings",
  });
  fill(
    root,
    header,
    service.warning && notice("error", sentence(service.warning)),
    radio,
    rides,
    coachLeads && coaching,
    h(
      "div",
      { class: "home", "data-area": leadingArea().id },
      h("div", { class: "stack home-status" }, devices, ridesBike() && athleteCard(signal)),
      h("div", { class: "stack home-choices" }, ...choices.slice(0, coachPlace)),
      h("div", { class: "stack home-more" }, !coachLeads && coaching, ...choices.slice(coachPlace)),
      h("div", { class: "stack home-recent" }, recent, change, elsewhere),
    ),
  );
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
      running.map(({ id, name = "Session", athlete_id, is_standing_by, state, elapsed_s }) => {
        const isOwn = athlete_id === currentAthlete().id;
        if (isOwn && is_standing_by) {
          const next = state === "paused" ? "It is still paused" : "It carries on when you do";
          const text = `Interrupted after ${formatDuration(elapsed_s)} · ${next}`;
          return banner(name, text, ...interruptionButtons(id));
        }
        const rider = allAthletes().find((athlete) => athlete.id === athlete_id)?.name ?? "Someone";
        const open = button(isOwn ? `Back to the ${words().session}` : "Watch", `#/ride/${id}`, {
          kind: isOwn ? "primary" : undefined,
        });
        const theirs = is_standing_by ? `Waiting for ${rider} to carry on` : `${rider} is ${words().session === "ride" ? "riding" : "training"}`;
        return banner(name, isOwn ? "Running now" : theirs, open);
      }),
      own.map(({ id, name = "Session", start, moving_s }) =>
        banner(
          name,
          `Interrupted after ${formatDuration(moving_s)}${start ? ` · ${formatDateTime(start)}` : ""}`,
          ...interruptionButtons(id),
        ),
      ),
    ]);
  }

  onEvent("rides", refresh, signal);
  onEvent("reconnect", refresh, signal);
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
