// The warning that a trainer has not taken a light load. It outlasts the ride screen, since Finish
// can leave a load on too.

import { deviceName } from "../devices/device.js";
import { h, setText } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { icon } from "../lib/icons.js";
import { speak } from "../lib/speech.js";
import { button } from "../lib/ui.js";
import { beep } from "../lib/audio.js";
import { wantsBeeps } from "./sounds.js";

/** @typedef {Api.RideDevice} Device */

const title = "The load may still be on";
const advice = h("p");
/** @type {HTMLElement} */
const alarm = h(
  "div",
  { class: "load-alarm", role: "alert" },
  icon("warning"),
  h("div", null, h("h2", null, title), advice),
  button("Dismiss", () => alarm.remove()),
);
/** @type {number | undefined} */
let athleteId;
let isStuck = false;

/** @param {Device[]} devices */
function update(devices) {
  const stuck = devices.find((device) => device.is_load_stuck);
  if (!stuck) alarm.remove();
  else if (!isStuck) {
    setText(
      advice,
      `${deviceName(stuck)} has not taken a light load. Stop pedalling, and switch it off and on.`,
    );
    document.body.append(alarm);
    if (wantsBeeps()) beep(440, 1.2);
    speak(title);
  }
  isStuck = Boolean(stuck);
}

onEvent("devices", (view) => view.athlete_id === athleteId && update(view.devices));
addEventListener("keydown", ({ key }) => key === "Escape" && alarm.remove());

/**
 * Watches the devices of a ride's athlete, from now until another ride is shown.
 * @param {import("./feed.js").Ride} ride
 */
export function watchLoad(ride) {
  athleteId = ride.athlete_id;
  update(ride.devices);
}
