// Which device each measure is taken from.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, select } from "../lib/ui.js";
import { savedOptions, saveOptions } from "../start/start.js";
import { deviceName } from "./device.js";

const machines = ["trainer", "tacx", "wahoo", "bikeerg", "rower"];

/** @type {[measure: keyof Api.DevicesByMeasure, label: string, kinds: string[]][]} */
const measures = [
  ["power", "Power from", [...machines, "power", "speed-cadence"]],
  ["cadence", "Cadence from", [...machines, "power", "speed-cadence"]],
  ["speed", "Speed from", [...machines, "power", "speed-cadence"]],
  ["heart_rate", "Heart rate from", [...machines, "heart-rate"]],
];

/**
 * A choice is kept for the athlete's next rides, and goes to the running one.
 * @param {import("./device.js").Device[]} devices
 * @param {number} athleteId
 * @param {string} [rideId]
 * @param {Api.DevicesByMeasure} [chosen]
 */
export function sourcePickers(
  devices,
  athleteId,
  rideId,
  chosen = savedOptions(athleteId).sources ?? {},
) {
  const pickers = measures.map(([measure, label, kinds]) => {
    const able = devices.filter((device) => device.kinds.some((kind) => kinds.includes(kind)));
    /** @type {[string, string][]} */
    const choices = able.map((device) => [device.id, deviceName(device)]);
    const current = able.find((device) => device.id === chosen[measure])?.id ?? "";
    const choose = async (/** @type {string} */ id) => {
      const device = id || undefined;
      if (rideId)
        await api.post("/api/rides/{id}/commands", { action: "source", measure, device }, { id: rideId });
      saveOptions(
        { sources: { ...savedOptions(athleteId).sources, [measure]: device } },
        athleteId,
      );
    };
    return field(label, select([["", "Automatic"], ...choices], current, choose));
  });
  return h("div", { class: "columns", style: { "--column": "200px" } }, pickers);
}
