// The heart rate as it is now, with no session.

import { followDevices } from "../devices/device.js";
import { h, setText } from "../lib/dom.js";
import { isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { zoneNumbered } from "../lib/zones.js";
import { zoneOf } from "./scale.js";
import { zoneBar } from "./zone-bar.js";

/**
 * @param {number[]} tops Of the athlete's zones.
 * @param {AbortSignal} signal
 */
export async function liveHeartRate(tops, signal) {
  const [value, note, bar] = [h("b"), h("p"), zoneBar()];
  const now = h("div", { class: "heart-now" }, icon("heart"), value, note);
  await followDevices(({ devices }) => {
    const straps = devices.filter((device) => device.in_use && device.kinds.includes("heart-rate"));
    const bpm = straps.map((strap) => strap.readings?.heart_rate_bpm).find(Boolean);
    const zone = isKnown(bpm) && zoneNumbered(zoneOf(bpm, tops));
    now.classList.toggle("beating", Boolean(zone));
    value.hidden = !zone;
    setText(value, String(bpm ?? ""));
    setText(note, zone ? `bpm\nZ${zone.number} ${zone.name}` : "Wet your strap and put it on. Your heart rate shows here.");
    bar.show(tops, bpm);
  }, signal);
  return [now, bar.element];
}
