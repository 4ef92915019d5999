// The devices page: those in use, those nearby, and how to reach others.

import { api } from "../lib/api.js";
import { words } from "../lib/areas.js";
import { currentAthlete } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button, card, emptyState, field, notice, pageHeader, toggle } from "../lib/ui.js";
import { switchDemo } from "../start/start.js";
import { followDevices, radioNotice } from "./device.js";
import { deviceCard, useDevice } from "./device-card.js";
import { sourcePickers } from "./sources.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  await loadStyle("devices/devices.css");
  const [actions, notices, empty] = [h("div", { class: "row" }), h("div"), h("div")];
  const [used, nearby] = [cardGrid(), cardGrid()];
  const nearbySection = h("section", { class: "stack" }, h("h2", null, "Nearby"), nearby.element);
  const [sources, connections] = [card("Sources"), card("Connections")];

  await followDevices((view) => {
    const inUse = view.devices.filter((device) => device.in_use);
    const rideId = inUse.find((device) => device.ride_id)?.ride_id;
    const focused = used.focused() ?? nearby.focused();
    used.show(inUse);
    nearby.show(view.devices.filter((device) => !device.in_use));
    nearbySection.hidden = inUse.length === view.devices.length;
    // The keyboard follows a device from one list to the other.
    for (const grid of [used, nearby]) if (focused && !grid.focused()) grid.focus(focused);
    fillOnChange(actions, view.is_scanning, () => scanButton(view.is_scanning));
    fillOnChange(notices, [view.problem, view.is_demo], () => radioNotice(view));
    fillOnChange(
      empty,
      [inUse.length > 0, view.is_scanning],
      () => inUse.length === 0 && nothingInUse(view),
    );
    sources.hidden = inUse.length === 0;
    fillOnChange(sources, [inUse.map(({ id, name, kinds }) => [id, name, kinds]), rideId], () => [
      h("h2", null, "Sources"),
      h("p", { class: "muted" }, "When a source goes silent, the next best takes over."),
      sourcePickers(inUse, currentAthlete().id, rideId),
    ]);
    fillOnChange(connections, [view.bridge, view.is_demo, view.has_ant_key], () =>
      connectionSettings(view),
    );
  }, signal);
  fill(
    root,
    pageHeader("Devices", actions),
    notices,
    empty,
    used.element,
    nearbySection,
    h("div", { class: "columns" }, sources, connections),
  );
}

/** Cards stay where they first appeared, so that none moves under a finger as signals change. */
function cardGrid() {
  const element = h("div", { class: "grid devices" });
  /** @type {Map<string, ReturnType<typeof deviceCard>>} */
  const cards = new Map();
  /** @param {Api.DeviceRow[]} devices */
  function show(devices) {
    for (const [id, gone] of cards) {
      if (devices.some((device) => device.id === id)) continue;
      gone.element.remove();
      cards.delete(id);
    }
    for (const device of devices) {
      const entry = cards.get(device.id) ?? deviceCard();
      if (!cards.has(device.id)) element.append(entry.element);
      cards.set(device.id, entry);
      entry.update(device);
    }
    element.hidden = devices.length === 0;
  }
  return {
    element,
    show,
    /** The id of the device whose card has the keyboard. */
    focused: () => [...cards].find(([, each]) => each.element.contains(document.activeElement))?.[0],
    focus: (/** @type {string} */ id) =>
      cards.get(id)?.element.querySelector("button")?.focus({ preventScroll: true }),
  };
}

/** @param {boolean} isScanning */
function scanButton(isScanning) {
  const scan = button(isScanning ? "Searching" : "Search", () => api.post("/api/devices/scan", {}), {
    icon: isScanning ? undefined : "search",
  });
  if (isScanning) scan.prepend(h("i", { class: "spinner" }));
  return scan;
}

/** @param {Api.DevicesView} view */
function nothingInUse(view) {
  const text = `${words().wake} Close other apps that may hold your devices, and then search.`;
  return h(
    "div",
    { class: "card" },
    emptyState("bluetooth", view.is_scanning ? "Looking for devices" : "No device is in use", text),
  );
}

/** @param {Api.DevicesView} view */
function connectionSettings({ bridge, is_demo, is_demo_only, has_ant_key }) {
  return [
    h("h2", null, "Connections"),
    toggle(
      "Bridge to other apps",
      bridge.is_on,
      setBridge,
      "A watch or another app sees your devices as “Watthouse”",
    ),
    bridge.problem && notice("warning", `The bridge cannot run. ${sentence(bridge.problem)}`),
    !is_demo_only &&
      toggle(
        "Demo devices",
        is_demo,
        switchDemo,
        "Simulated machines and sensors, to try things with no hardware",
      ),
    h(
      "div",
      { class: "row" },
      !is_demo_only && button("Add by address", addByAddress, { icon: "plus" }),
      button(has_ant_key ? "Change ANT+ key" : "Set ANT+ key", () => editAntKey(has_ant_key)),
      button("Buttons", "#/buttons", { icon: "buttons" }),
      button("Diagnostics", "#/diagnostics", { icon: "wave" }),
    ),
  ];
}

/** @param {boolean} isOn */
async function setBridge(isOn) {
  try {
    return await api.put("/api/bridge", { is_on: isOn });
  } catch (error) {
    // The notice under the switch gives the cause of a refusal.
    if (!(await api.get("/api/devices")).bridge.problem) throw error;
    return false;
  }
}

const exactText = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };

async function addByAddress() {
  const input = h("input", { ...exactText, required: true, placeholder: "tcp:192.168.1.40:36866" });
  const hint =
    "tcp:HOST:PORT for a Wi-Fi trainer, obc:HOST:PORT for OpenBikeControl, ant:TYPE:NUMBER for ANT+, or a Bluetooth address or name.";
  const isAdded = await formDialog(
    "Add a device",
    field("Address", input, hint),
    () => useDevice(input.value.trim(), true),
    { label: "Connect" },
  );
  // Its card, which says how the connection goes, is at the top.
  if (isAdded) scrollTo(0, 0);
}

/** @param {boolean} hasKey */
function editAntKey(hasKey) {
  const input = h("input", { ...exactText, required: !hasKey, placeholder: "16 hex digits" });
  const hint = `A USB stick needs the ANT+ network key, which you can get at thisisant.com.${hasKey ? " Leave this empty to remove the key." : ""}`;
  const save = () => api.put("/api/ant-key", { key: input.value.replace(/0x|[\s,:{}-]/gi, "") });
  return formDialog("ANT+ network key", field("Key", input, hint), save);
}
