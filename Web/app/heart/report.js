// The athlete's zones and morning readings.

import { api } from "../lib/api.js";

/** With the demo devices in use, the readings are the simulated strap's. */
export async function heartRateReport() {
  const { is_demo: demo } = await api.get("/api/devices");
  return { ...(await api.get("/api/heart-rate", { demo })), demo };
}
