// Time in zone for power, heart rate and cadence, each with its histogram a tap away.

import { isErgPiece } from "../erg/words.js";
import { createChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { formatClock, formatNumber } from "../lib/format.js";
import { sportOf } from "../lib/sports.js";
import { card } from "../lib/ui.js";

/**
 * @param {Api.ActivityDetails} activity
 * @param {AbortSignal} signal
 */
export function distributionCards(activity, signal) {
  const { distributions, sport } = activity;
  const { cadence } = sportOf(sport);
  const kinds = [
    { distribution: isErgPiece(activity) ? undefined : distributions.power, title: "Power", unit: "W", color: "--power", needs: "an FTP" },
    { distribution: distributions.heart_rate, title: "Heart rate", unit: "bpm", color: "--heart-rate", needs: "a threshold or maximum heart rate" },
    { distribution: distributions.cadence, title: cadence.label, unit: cadence.unit, color: "--cadence" },
  ];
  return kinds.map(({ distribution, title, unit, color, needs }) => {
    if (!distribution || distribution.bands_s.length < 2) return false;
    const { band_width: width, bands_s: bands, zones } = distribution;
    const first = bands.findIndex((seconds) => seconds > 0);
    const y = bands.slice(first).map((seconds) => seconds / 60);
    const format = (/** @type {number} */ minutes) => formatClock(minutes * 60);
    const { element: histogram } = createChart(
      {
        series: [{ label: `Minutes at each ${title.toLowerCase()} (${unit})`, color, kind: "bars", y, format }],
        x: y.map((_, index) => (first + index + 0.5) * width),
        xRange: [(first - 1) * width, (bands.length + 1) * width],
      },
      { label: `${title} histogram`, signal, height: 140 },
    );
    if (zones) return card(title, zoneBars(zones, needs ? undefined : color), h("details", null, h("summary", null, "Histogram"), histogram));
    return card(title, histogram, needs && h("small", null, `For zones, give ${needs} under `, h("a", { href: "#/athletes" }, "Athletes"), "."));
  });
}

/**
 * @param {Api.ActivityDistributionsZone[]} zones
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
  return h("ul", { class: "meters zone-bars" }, rows);
}
