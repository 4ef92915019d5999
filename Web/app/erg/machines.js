// The athlete's results on each machine, and which machine the pages show.

import { api } from "../lib/api.js";
import { ownErg, setOwnErg } from "../lib/areas.js";
import { segmented } from "../lib/ui.js";

/** @typedef {Api.ErgLogbook} Machine */

/**
 * The demo's model of a machine.
 * @param {Machine} machine
 */
export const demoModel = ({ discipline }) => discipline.id.replace("_", "");

/**
 * Whether a device can be this machine. A SkiErg connects as a rower does, and its name may not say what it is.
 * @param {Pick<Api.DeviceRow, "kinds" | "name">} device
 * @param {Machine} machine
 */
export function canBe({ kinds, name = "" }, { discipline: { id } }) {
  if (id === "bike_erg") return kinds.includes("bikeerg");
  return kinds.includes("rower") && (id === "ski_erg" || !/\bski/i.test(name));
}

/** With the demo devices on, the results are those of the demo. */
export async function fetchMachines() {
  const { is_demo: isDemo } = await api.get("/api/devices");
  return { ...(await api.get("/api/ergs", { demo: isDemo })), isDemo };
}

/**
 * The one that was last chosen, or else the one that was used most.
 * @param {Machine[]} machines
 */
export function chosenMachine(machines) {
  const id = ownErg();
  return machines.find(({ discipline }) => discipline.id === id) ?? [...machines].sort((one, other) => other.lifetime_m - one.lifetime_m)[0];
}

/**
 * @param {Machine[]} machines
 * @param {Machine} shown
 * @param {(machine: Machine) => void} onChange
 */
export function machinePicker(machines, shown, onChange) {
  /** @type {[string, string][]} */
  const choices = machines.map(({ discipline }) => [discipline.id, discipline.name]);
  return segmented("Machine", choices, shown.discipline.id, (id) => {
    setOwnErg(id);
    onChange(chosenMachine(machines));
  });
}
