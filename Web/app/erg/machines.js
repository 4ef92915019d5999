// The athlete's results on each machine, and which machine the pages show.

import { api } from "../lib/api.js";
import { option, setOption } from "../lib/options.js";
import { segmented } from "../lib/ui.js";

/** @typedef {Api.ErgLogbook} Machine */

const key = "erg-machine";

/**
 * The kind of device that a machine is. A SkiErg connects as a rower does.
 * @param {Machine} machine
 */
export const deviceKind = ({ discipline }) => (discipline.id === "bike_erg" ? "bikeerg" : "rower");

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
  const id = option(key, /** @type {string} */ (""));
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
    setOption(key, id);
    onChange(chosenMachine(machines));
  });
}
