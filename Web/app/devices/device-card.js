// One device on the devices page.

import { api } from "../lib/api.js";
import { fillOnChange, h, setText } from "../lib/dom.js";
import { isKnown, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, notice } from "../lib/ui.js";
import { deviceFault, deviceIcon, deviceName, kindName, readingsText, stateBadge } from "./device.js";
import { editSettings, hasSettings } from "./settings.js";

/** @typedef {Api.DeviceRow} Device */

/**
 * @param {string} id
 * @param {boolean} isUsed
 */
export function useDevice(id, isUsed) {
  return api.post("/api/devices/use", { device: id, in_use: isUsed });
}

/** A card whose parts are drawn apart, so that changing numbers never disturb its buttons. */
export function deviceCard() {
  const [head, meters, notes] = [
    h("div", { class: "device-head" }),
    h("div", { class: "row" }),
    h("div", { class: "stack" }),
  ];
  const [live, buttons] = [
    h("b", { class: "device-live" }),
    h("div", { class: "row device-buttons" }),
  ];
  const element = h(
    "article",
    { class: "card stack device" },
    head,
    h("div", { class: "spread" }, live, meters),
    notes,
    buttons,
  );

  /** @param {Device} device */
  function update(device) {
    const name = deviceName(device);
    const {
      kinds,
      state,
      rssi_dbm,
      battery_percent,
      undecodable_count,
      is_controlled,
      calibration,
    } = device;
    element.setAttribute("aria-label", name);
    element.classList.toggle("spare", !device.in_use && !device.problem);
    fillOnChange(head, [name, kinds, state], () => [
      h("span", { class: "device-icon" }, icon(deviceIcon(device))),
      h("div", { class: "grow" }, h("h3", null, name), h("small", null, kindName(device))),
      stateBadge(device),
    ]);
    setText(live, state === "ready" ? readingsText(device.readings) : "");
    fillOnChange(meters, [rssi_dbm, battery_percent, undecodable_count, is_controlled], () => [
      is_controlled && h("span", { class: "badge" }, "Under control"),
      undecodable_count > 0 &&
        h(
          "a",
          { class: "badge warning", href: "#/diagnostics" },
          `${undecodable_count} unreadable`,
        ),
      isKnown(battery_percent) && batteryBadge(battery_percent),
      isKnown(rssi_dbm) && signalBars(rssi_dbm),
    ]);
    const fault = deviceFault(device);
    fillOnChange(notes, [fault, device.control_problem, calibration], () => [
      fault && notice("warning", fault),
      !fault && device.control_problem && h("small", null, sentence(device.control_problem)),
      calibration &&
        notice(calibration.state === "failed" ? "error" : "info", sentence(calibration.message)),
    ]);
    const { in_use, is_remembered, in_range, can_calibrate, settings } = device;
    const facts = [
      kinds,
      in_use,
      is_remembered,
      in_range,
      can_calibrate,
      settings,
      calibration?.state,
      state === "ready",
    ];
    fillOnChange(buttons, facts, () => actions(device));
  }
  return { element, update };
}

/** @param {Device} device */
function actions(device) {
  const { id, in_use, is_demo, is_remembered } = device;
  const release = button(is_remembered ? "Forget" : "Disconnect", () => useDevice(id, false));
  if (!in_use)
    return [
      is_remembered && release,
      !device.problem && button("Connect", () => useDevice(id, true), { kind: "primary" }),
    ];
  const isAway = device.in_range === false;
  const move = () => api.post("/api/devices/range", { device: id, in_range: isAway });
  const calibrate = () => api.post("/api/devices/calibrate", { device: id });
  const cannotNow = device.state !== "ready" || device.calibration?.state === "running";
  return [
    is_demo && button(isAway ? "Bring back" : "Drop out", move),
    device.can_calibrate && button("Calibrate", calibrate, { disabled: cannotNow }),
    device.kinds.includes("controller") && button("Buttons", "#/buttons"),
    hasSettings(device) && button("Settings", () => editSettings(device)),
    !is_remembered && !is_demo && button("Remember", () => useDevice(id, true)),
    release,
  ];
}

/** @param {number} percent */
function batteryBadge(percent) {
  const attributes = { class: percent <= 15 ? "badge danger" : "badge", title: "Battery" };
  return h("span", attributes, icon("battery"), `${percent}%`);
}

/** @param {number} dbm */
function signalBars(dbm) {
  const bars = [-100, -85, -75, -62].map((floor) => h("i", { class: dbm >= floor && "lit" }));
  const label = `Signal ${dbm} dBm`;
  return h("span", { class: "signal", role: "img", "aria-label": label, title: label }, bars);
}
