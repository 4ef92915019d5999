// Heart rate on the start page: the live rate, with no session needed.

import { followDevices } from "../devices/device.js";
import { h, setText } from "../lib/dom.js";
import { isKnown } from "../lib/format.js";
import { card as titled } from "../lib/ui.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  const line = h("p", { class: "answer" });
  await followDevices(({ devices }) => {
    const bpm = devices.map((device) => device.readings?.heart_rate_bpm).find(Boolean);
    setText(line, isKnown(bpm) ? `${bpm} bpm` : "Put your strap on to see it here.");
  }, signal);
  return titled("Heart rate", line);
}
