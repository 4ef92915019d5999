// The best-power curve, with what is estimated from it.

import { api } from "../lib/api.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { createChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { effortLength, formatDate, formatNumber, inUnit } from "../lib/format.js";
import { sportOf } from "../lib/sports.js";
import { toast } from "../lib/toast.js";
import { button, card, knownStats, table } from "../lib/ui.js";

export const usualSeconds = [5, 60, 300, 1200, 3600];

/**
 * @param {Api.BestEfforts} curve Of the period.
 * @param {Api.BestEfforts} ever
 * @param {() => unknown} onChange
 * @param {AbortSignal} signal
 */
export function bestPowerCard(curve, ever, onChange, signal) {
  /** @type {(label: string, color: string, source: Api.BestEfforts) => import("../lib/chart.js").Series} */
  const line = (label, color, { efforts }) => ({
    label,
    color,
    x: efforts.map((effort) => effort.duration_s),
    y: efforts.map((effort) => effort.power_w),
    format: inUnit("W"),
  });
  const earlier = curve === ever ? [] : [{ ...line("All time", "--altitude", ever), dashed: true }];
  const chart = createChart(
    {
      series: [...earlier, { ...line(curve === ever ? "All time" : "This period", "--power", curve), kind: "area" }],
      logX: true,
      xTicks: [1, 5, 15, 60, 300, 1200, 3600, 10800],
      formatX: effortLength,
    },
    { label: "Best power by length of effort", signal, height: 320 },
  );
  const side = curve.efforts.length > 0 ? estimates(curve, onChange) : h("p", { class: "muted" }, "No rides with power in this period.");
  return card(`Best ${sportOf(curve.sport).name.toLowerCase()} power`, h("div", { class: "curve" }, chart.element, h("div", { class: "stack" }, side)));
}

/**
 * @param {Api.BestEfforts} curve
 * @param {() => unknown} onChange
 */
function estimates(curve, onChange) {
  const { estimated_ftp_w: estimate = 0, sport } = curve;
  const rows = curve.efforts
    .filter((effort) => usualSeconds.includes(effort.duration_s))
    .map((effort) => [
      effortLength(effort.duration_s),
      h("b", null, formatNumber(effort.power_w, 0, "W")),
      h("a", { href: `#/activities/${effort.activity_id}` }, formatDate(effort.day)),
    ]);
  const adopt = async () => {
    await api.patch("/api/athletes/{id}", { ftp_w: estimate, sport }, { id: currentAthlete().id });
    await refreshAthletes();
    toast(`Your FTP is now ${estimate} W.`);
    await onChange();
  };
  return [
    knownStats([
      ["Critical power", curve.critical_power_w, inUnit("W")],
      ["W′", curve.w_prime_kj, inUnit("kJ", 1)],
      ["FTP estimate", curve.estimated_ftp_w, inUnit("W")],
    ]),
    table(["Length", "Best", "Ridden"], rows),
    curve.is_fit_plausible === false && h("small", null, "This W′ is outside what people have, so these efforts were probably not all out."),
    estimate > (curve.ftp_w ?? 0) && button(`Use ${estimate} W as my FTP`, adopt),
  ];
}
