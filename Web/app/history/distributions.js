// Histograms and time in zone, for power, heart rate and cadence.

import { createChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { formatClock, formatNumber } from "../lib/format.js";
import { card } from "../lib/ui.js";

/** @typedef {{ name: string, up_to?: number, duration_s: number }} Zone */

/**
 * @param {import("./labels.js").Summary} ride
 * @param {AbortSignal} signal
 */
export function distributionCards(ride, signal) {
  const isRowing = ride.sport === "rowing";
  const kinds = [
    ["power", "Power", "W", "--power", "an FTP"],
    ["heart_rate", "Heart rate", "bpm", "--heart-rate", "a threshold or maximum heart rate"],
    ["cadence", isRowing ? "Stroke rate" : "Cadence", isRowing ? "spm" : "rpm", "--cadence"],
  ];
  return kinds
    .filter(([key]) => ride.distributions[key]?.bands_s.length > 1)
    .map(([key, title, unit, color, needs]) => {
      /** @type {{ band_width: number, bands_s: number[], zones?: Zone[] }} */
      const { band_width: width, bands_s: bands, zones } = ride.distributions[key];
      const first = bands.findIndex((seconds) => seconds > 0);
      const y = bands.slice(first).map((seconds) => seconds / 60);
      const format = (/** @type {number} */ minutes) => formatClock(minutes * 60);
      const chart = createChart(
        {
          series: [{ label: `Minutes at each ${title.toLowerCase()} (${unit})`, color, kind: "bars", y, format }],
          x: y.map((_, index) => (first + index + 0.5) * width),
          xRange: [(first - 1) * width, (bands.length + 1) * width],
        },
        { label: `${title} histogram`, signal, height: 140 },
      );
      const hint = h("small", null, `For zones, give ${needs} under `, h("a", { href: "#/athletes" }, "Athletes"), ".");
      return card(title, chart.element, zones ? zoneBars(zones, key === "cadence" ? color : undefined) : hint);
    });
}

/**
 * @param {Zone[]} zones
 * @param {string} [color] Absent: each zone's own.
 */
function zoneBars(zones, color) {
  const total = zones.reduce((sum, zone) => sum + zone.duration_s, 0);
  const rows = zones.map((zone, index) => {
    const low = index === 0 ? 0 : (zones[index - 1].up_to ?? 0) + 1;
    const range = zone.up_to === undefined ? `${low}+` : low === zone.up_to ? low : `${low}–${zone.up_to}`;
    const percent = (100 * zone.duration_s) / total;
    const style = { "--share": `${percent}%`, "--zone": `var(${color ?? `--zone-${index + 1}`})` };
    return h(
      "li",
      { style },
      h("span", { class: "grow truncate" }, zone.name, " ", h("small", null, range)),
      h("b", null, formatClock(zone.duration_s)),
      h("small", null, formatNumber(percent, 0, "%")),
    );
  });
  return h("ul", { class: "zone-bars" }, rows);
}
