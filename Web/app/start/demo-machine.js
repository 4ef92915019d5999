// The demo has every machine, and uses the one that a ride is for.

import { api } from "../lib/api.js";
import { ridesBike } from "../lib/areas.js";
import { option, setOption } from "../lib/options.js";

const machines = ["trainer", "tacx", "wahoo", "bikeerg", "rower"];

/**
 * Puts the demo's machine of this kind in place of the one in use.
 * @param {string} [kind] Absent: the machine that was put aside comes back, for an athlete who also cycles.
 */
export async function useDemoMachine(kind) {
  const { is_demo: isDemo, devices } = await api.get("/api/devices");
  if (!isDemo || devices.some((device) => device.ride_id) || (!kind && !ridesBike())) return;
  const key = "demo-machine-aside";
  const aside = option(key, /** @type {string} */ (""));
  const used = devices.filter((device) => device.in_use && device.kinds.some((each) => machines.includes(each)));
  // A demo device's id is its kind, and for a second athlete a number.
  const wanted = kind ? used[0]?.id.replace(/^demo:[^:]+/, `demo:${kind}`) ?? `demo:${kind}` : aside;
  if (!wanted) return;
  const others = used.filter((device) => device.id !== wanted);
  setOption(key, kind ? aside || (others[0]?.id ?? "") : "");
  for (const { id } of others) await api.post("/api/devices/use", { device: id, in_use: false });
  if (others.length === used.length) await api.post("/api/devices/use", { device: wanted, in_use: true });
}
