// What the ride has to say: one line for the moment, and a notice for each fault.

import { deviceFault, deviceName } from "../devices/device.js";
import { api } from "../lib/api.js";
import { words } from "../lib/areas.js";
import { fillOnChange, h, setText } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { describeStep } from "../lib/step-words.js";
import { button, notice } from "../lib/ui.js";
import { strapMessage } from "./strap-messages.js";

/** @typedef {import("./feed.js").Feed} Feed */

/**
 * @param {import("./feed.js").Ride} ride
 * @returns {[tone: "loud" | "cue" | "quiet", text: string]}
 */
function message({ status, devices }) {
  const { state, control, workout, cue, erg } = status;
  const move = status.discipline.movement;
  if (erg?.monitor === "programming") return ["loud", `Setting up the monitor. Don't start ${move} yet.`];
  if (state === "waiting") {
    const isConnected = devices.some((device) => device.state === "ready");
    if (!isConnected) return ["loud", erg ? "Looking for the monitor. Wake it, and choose Connect." : `Looking for devices. ${words().wake}`];
    if (erg?.monitor === "in_step") return ["loud", `The monitor is set. Start ${move}.`];
    return ["loud", `Start ${move} to ${status.elapsed_s > 0 ? "carry on" : "begin"}`];
  }
  if (state === "paused") return ["loud", "Paused"];
  if (state === "auto_paused") return ["loud", `Paused. Start ${move} to carry on.`];
  if (state === "ended") return ["loud", "Saving…"];
  if (control.released) return ["loud", "The load has let go. Spin up, and it returns."];
  if (control.steering_stopped)
    return ["loud", "The power does not answer the brake, so the load is light. Try Resistance mode."];
  const ftp = status.ramp_test?.finished && status.ramp_test.ftp_w;
  if (ftp) return ["cue", `Test over: your FTP is about ${ftp} W. The summary lets you keep it.`];
  if (cue) return ["cue", cue];
  if (control.outside) return ["quiet", "Another app is setting the load"];
  if (workout?.next) return ["quiet", `Next: ${describeStep(workout.next, status.sport)}`];
  return ["quiet", workout?.step && workout.step_count > 1 ? "Last step" : ""];
}

/** @param {Feed} feed */
export function messageLine(feed) {
  const text = h("span");
  const line = h("div", { class: "ride-message", role: "status" }, text);
  feed.onChange((ride) => {
    const [tone, saying] = strapMessage(ride.status) ?? message(ride);
    line.dataset.tone = tone;
    setText(text, saying);
  });
  return line;
}

/** @param {Feed} feed */
export function faultNotices(feed) {
  const element = h("div", { class: "ride-faults" });
  const program = () => api.post("/api/rides/{id}/program", {}, { id: feed.ride.id });
  feed.onChange(({ warning, devices, status: { erg, heart_rate: heart } }) => {
    const faults = devices.flatMap((device) => {
      // Controllers sleep between presses, which the badge in the header shows.
      const isAsleep = device.kinds.includes("controller") && device.state !== "ready";
      const fault = !isAsleep && deviceFault(device);
      return fault ? [`${deviceName(device)}: ${fault}`] : [];
    });
    if (devices.length === 0 && !heart?.round) faults.push("No device is connected yet.");
    const apart = erg?.monitor === "apart" && sentence(erg.monitor_problem ?? "the monitor does not have this piece");
    fillOnChange(element, [warning, faults, apart], () => [
      apart && notice("warning", apart, button("Set it again", program)),
      warning && notice("error", sentence(warning)),
      faults.length > 0 && notice("warning", faults.join(" "), button("Devices", "#/devices")),
    ]);
  });
  return element;
}
