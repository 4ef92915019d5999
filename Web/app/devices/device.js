// A device in words and icons, and the athlete's devices kept up to date.

import { api } from "../lib/api.js";
import { words } from "../lib/areas.js";
import { currentAthlete } from "../lib/athlete.js";
import { h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatClock, formatNumber, formatSpeed, isKnown, sentence } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, notice } from "../lib/ui.js";
import { switchDemo } from "../start/start.js";

/**
 * A device of a ride, or of the devices page.
 * @typedef {Api.RideDevice | Api.DeviceRow} Device
 */

/** @type {Record<string, [name: string, icon: import("../lib/icons.js").IconName]>} */
const kinds = {
  trainer: ["Smart trainer", "bike"],
  tacx: ["FE-C trainer", "bike"],
  wahoo: ["Wahoo trainer", "bike"],
  bikeerg: ["BikeErg", "bike"],
  rower: ["Rower or SkiErg", "rower"],
  power: ["Power meter", "bolt"],
  "speed-cadence": ["Speed and cadence", "cadence"],
  "heart-rate": ["Heart rate", "heart"],
  reflex: ["Reflex trainer", "target"],
  controller: ["Handlebar buttons", "buttons"],
};

/** @param {Device} device */
function mainKind(device) {
  return Object.entries(kinds).find(([kind]) => device.kinds.includes(kind))?.[1];
}

/** A device that was added by its address has no name until it answers. */
export const deviceName = (/** @type {Device} */ device) => device.name || device.id;
export const kindName = (/** @type {Device} */ device) => mainKind(device)?.[0] ?? "Device";
export const deviceIcon = (/** @type {Device} */ device) => mainKind(device)?.[1] ?? "bluetooth";

/** @type {Record<string, { text: string, tone: string, isBusy?: boolean }>} */
const states = {
  found: { text: "Found", tone: "" },
  idle: { text: "Asleep", tone: "" },
  scanning: { text: "Searching", tone: "warning", isBusy: true },
  connecting: { text: "Connecting", tone: "warning", isBusy: true },
  discovering: { text: "Connecting", tone: "warning", isBusy: true },
  ready: { text: "Connected", tone: "good" },
  lost: { text: "Lost", tone: "danger", isBusy: true },
};

export const stateLabel = (/** @type {Device} */ device) => states[device.state] ?? states.idle;

/** @param {Device} device */
export function stateBadge(device) {
  const { text, tone, isBusy } = stateLabel(device);
  return h("span", { class: `badge ${tone}` }, isBusy && h("i", { class: "spinner" }), text);
}

/**
 * Why a device that is in use is not doing its job, and what to do. A machine that takes no
 * targets at all is not at fault.
 * @param {Device} device
 */
export function deviceFault({ state, kinds, problem, control_problem, is_controllable, is_load_stuck }) {
  if (state === "ready" && is_load_stuck) return "Its load may still be on. Switch it off and on.";
  const isController = kinds.includes("controller");
  // A controller's problem is then its maker's lock.
  if (isController && problem && (state === "ready" || state === "found")) return sentence(problem);
  if (isController && (state === "lost" || (state === "scanning" && !problem)))
    return "Asleep or out of range. Press one of its buttons to wake it.";
  if (state === "ready")
    return is_controllable && control_problem && `Not under control. ${sentence(control_problem)}`;
  if (state === "found" || state === "idle") return undefined;
  if (state === "lost")
    return `Lost, and being looked for. ${problem ? sentence(problem) : "Move it closer, or check its battery."}`;
  if (problem) return sentence(problem);
  return state === "scanning"
    ? "Not found yet. Use it or put it on to wake it, and close other apps that use it."
    : undefined;
}

/**
 * Like `182 W · 88 rpm`.
 * @param {Api.DeviceRow["readings"]} [readings]
 */
export function readingsText(readings = {}) {
  const { power_w, cadence_rpm, stroke_rate_spm, pace_s_per_500m, speed_mps, heart_rate_bpm } =
    readings;
  const parts = [
    isKnown(power_w) &&
      formatNumber(power_w, 0, "W") + (readings.power_estimated ? " (estimated)" : ""),
    isKnown(cadence_rpm) && formatNumber(cadence_rpm, 0, "rpm"),
    isKnown(stroke_rate_spm) && formatNumber(stroke_rate_spm, 0, "spm"),
    isKnown(stroke_rate_spm) &&
      isKnown(pace_s_per_500m) &&
      `${formatClock(pace_s_per_500m)} /500m`,
    !isKnown(power_w) && !isKnown(stroke_rate_spm) && isKnown(speed_mps) && formatSpeed(speed_mps),
    !isKnown(power_w) && isKnown(heart_rate_bpm) && formatNumber(heart_rate_bpm, 0, "bpm"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Wakes the athlete's devices, and shows them now and after each change.
 * @param {(view: Api.DevicesView) => void} show
 * @param {AbortSignal} signal
 */
export async function followDevices(show, signal) {
  let hasEvent = false;
  const wake = () => {
    hasEvent = false;
    return api
      .post("/api/devices/wake", {})
      .then(() => api.get("/api/devices"))
      .then((view) => hasEvent || show(view));
  };
  const onView = (/** @type {Api.DevicesView} */ view) => {
    if (view.athlete_id !== currentAthlete().id) return;
    hasEvent = true;
    show(view);
  };
  onEvent("devices", onView, signal);
  onEvent("reconnect", wake, signal);
  await wake();
}

/**
 * Says that there is no Bluetooth, then why, and offers the demo devices.
 * @param {Api.DevicesView} view
 */
export function radioNotice({ problem, is_demo }) {
  if (!problem || is_demo) return undefined;
  const demo = button("Try demo devices", async () => (await switchDemo(true)) && redrawPage(), { kind: "primary" });
  const text = [
    h("b", null, `Bluetooth is not available on this computer, so it cannot reach ${words().device}.`),
    h("small", { class: "notice-detail" }, sentence(problem)),
  ];
  return notice("warning", text, demo);
}
