// The morning reading: what the latest one says, and the trend.

import { api } from "../lib/api.js";
import { createChart } from "../lib/chart.js";
import { addDays, dayAxis, dayNumber } from "../lib/days.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatDate, inUnit, isKnown } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, card, cardWithControls, emptyState, knownStats, notice, pageHeader } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { heartRateReport } from "./report.js";

/** @typedef {Awaited<ReturnType<typeof heartRateReport>>} Report */

const how = "On waking, put your strap on and lie or sit still for two minutes. Do it the same way each day.";

/** @type {import("../lib/page.js").Render} */
export async function render(root, { query }, signal) {
  const [report] = await Promise.all([heartRateReport(), loadStyle("heart/heart.css")]);
  const { readings, demo } = report;
  const take = button("Take a reading", () => startRide({ morning_reading: true }), { kind: "primary", icon: "heart" });
  const hasFailed = query.has("ride") && !readings.some(({ ride_id }) => ride_id === query.get("ride"));
  const why = "That reading was not kept. It needs the whole two minutes, with your strap heard for most of them, and a heart rate of 25 to 120 bpm.";
  fill(
    root,
    pageHeader("Morning reading", readings.length > 0 && take),
    hasFailed && notice("warning", why),
    demo && notice("info", "These are the demo strap’s readings. They do not change your resting heart rate."),
    readings.length === 0
      ? h("div", { class: "card" }, emptyState("heart", "See how rested you are", how, take))
      : [latestCard(report), readings.length > 1 && trendCard(report, signal)],
  );
}

/** @param {Report} report */
function latestCard({ readings, today, sentence, demo, usual_resting_bpm, usual_rmssd_ms }) {
  const { day, resting_heart_rate_bpm: bpm, rmssd_ms: rmssd, is_doubtful } = readings[readings.length - 1];
  const usually = (/** @type {Api.UsualRange | undefined} */ usual) => usual && `Usually ${usual.low} to ${usual.high}`;
  async function remove() {
    if (!(await confirmDialog("Delete this reading?", "The resting heart rate that it set goes with it.", "Delete"))) return;
    await api.delete("/api/morning-readings/{day}", { day, demo });
    history.replaceState(null, "", "#/morning");
    await redrawPage();
  }
  const figures = knownStats(
    [
      ["Resting heart rate", bpm, inUnit("bpm"), usually(usual_resting_bpm)],
      ["Variability (RMSSD)", rmssd, inUnit("ms"), usually(usual_rmssd_ms)],
    ],
    "large",
  );
  figures.classList.add("morning-figures");
  return cardWithControls(
    day === today ? "Today" : formatDate(day),
    button("Delete this reading", remove, { kind: "quiet", icon: "trash", iconOnly: true }),
    h("p", { class: "answer" }, sentence),
    figures,
    is_doubtful && notice("warning", "Over 5% of the beats were irregular or missed, so the variability is doubtful. Wet the strap, keep still, and take it again."),
    !isKnown(rmssd) && notice("info", "This strap sent too few times between beats to give a variability. Most chest straps send them, and most watches do not."),
    h("small", null, `Variability is how much the time between beats changes. When you are rested, it tends to be higher and your heart rate lower. ${how}`),
  );
}

/**
 * @param {Report} report
 * @param {AbortSignal} signal
 */
function trendCard({ readings, today, usual_resting_bpm, usual_rmssd_ms }, signal) {
  const from = [readings[0].day, addDays(today, -13)].sort()[0];
  /** @type {(label: string, color: string, unit: string, usual: Api.UsualRange | undefined, read: (reading: Api.DatedReading) => number | undefined) => HTMLElement | false} */
  const chart = (label, color, unit, usual, read) => {
    const known = readings.filter((reading) => isKnown(read(reading)));
    if (known.length === 0) return false;
    const data = {
      ...dayAxis(from, today),
      x: known.map(({ day }) => dayNumber(day)),
      series: [{ label, color, kind: /** @type {"line" | "dots"} */ (known.length > 2 ? "line" : "dots"), width: 2.5, y: known.map(read), format: inUnit(unit) }],
      yBands: usual ? [{ from: usual.low, to: usual.high, color, label: "Usual" }] : [],
      fromZero: false,
      yStep: 1,
    };
    return createChart(data, { label: `${label} by day`, signal, height: 190 }).element;
  };
  const resting = chart("Resting heart rate", "--heart-rate", "bpm", usual_resting_bpm, (reading) => reading.resting_heart_rate_bpm);
  const variability = chart("Variability", "--cadence", "ms", usual_rmssd_ms, (reading) => (reading.is_doubtful ? undefined : reading.rmssd_ms));
  return card("Trend", h("div", { class: "columns" }, resting, variability));
}
