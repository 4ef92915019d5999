// The demo has every machine, and uses the one that a ride is for.

import { api } from "../lib/api.js";
import { ownErg, ridesBike } from "../lib/areas.js";
import { option, setOption } from "../lib/options.js";

const machines = ["trainer", "tacx", "wahoo", "bikeerg", "rower"];

/** The demo's machine for a rowing workout. */
export const rowingModel = () => (ownErg() === "ski_erg" ? "skierg" : "rower");

/** The demo's model of the erg that the athlete last chose. */
export const ergModel = () => (ownErg() === "bike_erg" ? "bikeerg" : rowingModel());

/**
 * Puts the demo's machine of this model in place of the one in use.
 * @param {string} [model] Absent: the machine that was put aside comes back, for an athlete who also cycles.
 */
export async function useDemoMachine(model) {
  const { is_demo: isDemo, devices } = await api.get("/api/devices");
  if (!isDemo || devices.some((device) => device.ride_id) || (!model && !ridesBike())) return;
  const key = "demo-machine-aside";
  const aside = option(key, /** @type {string} */ (""));
  const used = devices.filter((device) => device.in_use && device.kinds.some((each) => machines.includes(each)));
  // A demo device's id is its model, and for a second athlete a number.
  const wanted = model ? used[0]?.id.replace(/^demo:[^:]+/, `demo:${model}`) ?? `demo:${model}` : aside;
  if (!wanted) return;
  const others = used.filter((device) => device.id !== wanted);
  setOption(key, model ? aside || (others[0]?.id ?? "") : "");
  for (const { id } of others) await api.post("/api/devices/use", { device: id, in_use: false });
  if (others.length === used.length) await api.post("/api/devices/use", { device: wanted, in_use: true });
}
