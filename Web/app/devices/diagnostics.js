// Raw packets beside their decoded values, live.

import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { button, emptyState, field, pageHeader, select, toggle } from "../lib/ui.js";
import { deviceName, followDevices } from "./device.js";

/** @typedef {Api.PacketReport} Packet */

const rowLimit = 100;

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  await loadStyle("devices/devices.css");
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @type {Packet[]} */
  let arrived = [];
  let [only, isFrozen] = ["", false];
  const log = h("div", {
    class: "packets",
    role: "log",
    "aria-live": "off",
    "aria-label": "Packets",
  });
  const none = emptyState(
    "wave",
    "No packets yet",
    "Connect a device and wake it. Its packets appear here, newest first.",
    button("Devices", "#/devices"),
  );
  const [picker, facts] = [h("div"), h("p", { class: "muted" })];

  /** @param {string} id */
  function filter(id) {
    [only, arrived, none.hidden] = [id, [], false];
    fill(log);
  }

  await followDevices((view) => {
    const devices = view.devices.filter((device) => device.in_use);
    for (const device of devices) names.set(device.id, deviceName(device));
    fillOnChange(picker, [...names], () =>
      field("Device", select([["", "All"], ...names], only, filter)),
    );
    const lines = devices.map(({ id, name, information = {}, undecodable_count = 0 }) =>
      [name, id, ...Object.values(information), `${undecodable_count} unreadable packets`].filter(Boolean).join(
        " · ",
      ),
    );
    fillOnChange(facts, lines, () => lines.map((line) => [h("small", null, line), h("br")]));
  }, signal);
  if (signal.aborted) return;

  // A stream of its own, since packets go only to those who ask.
  const source = new EventSource("/api/events?events=packet");
  source.addEventListener("packet", (event) => {
    const packet = JSON.parse(/** @type {MessageEvent} */ (event).data);
    if (!isFrozen && [packet.device, ""].includes(only))
      arrived = [packet, ...arrived].slice(0, rowLimit);
  });
  const painter = setInterval(() => {
    log.prepend(...arrived.splice(0).map((packet) => packetRow(packet, names.get(packet.device))));
    while (log.children.length > rowLimit) log.lastElementChild?.remove();
    none.hidden = log.children.length > 0;
  }, 250);
  signal.addEventListener("abort", () => {
    source.close();
    clearInterval(painter);
  });

  const freeze = toggle("Freeze", false, (isOn) => ([isFrozen, arrived] = [isOn, []]));
  fill(
    root,
    pageHeader("Diagnostics", button("Devices", "#/devices", { icon: "back" })),
    h("div", { class: "card stack" }, h("div", { class: "packet-tools" }, picker, freeze), facts),
    h("div", { class: "card" }, none, log),
  );
}

/**
 * @param {Packet} packet
 * @param {string} [name]
 */
function packetRow({ device, t_s, direction, characteristic, hex, decoded, error }, name) {
  const values = Object.entries(decoded ?? {}).map(([key, value]) => {
    const text = JSON.stringify(value, (_, part) =>
      typeof part === "number" ? +part.toFixed(3) : part,
    );
    return h("span", null, h("small", null, `${key} `), text);
  });
  // A maker's long UUID differs from its siblings in the first group.
  const origin = [name ?? device, characteristic.split("-")[0], direction]
    .filter(Boolean)
    .join(" · ");
  return h(
    "div",
    { class: "packet" },
    h("small", { title: characteristic }, `${formatNumber(t_s, 2)} s · ${origin}`),
    h("code", null, hex.replace(/..(?!$)/g, "$& ")),
    error
      ? h("span", { class: "packet-error" }, error)
      : h("div", { class: "packet-values" }, values),
  );
}
