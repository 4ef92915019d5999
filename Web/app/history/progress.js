// Fitness, the best-power curve and weight, over a period.

import { api } from "../lib/api.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { createChart } from "../lib/chart.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatDate, formatMass, formatNumber, isKnown, units } from "../lib/format.js";
import { preference, setPreference } from "../lib/preferences.js";
import { showError, toast } from "../lib/toast.js";
import { button, card, emptyState, field, notice, pageHeader, segmented, select, table } from "../lib/ui.js";
import { recordValues } from "./athlete-forms.js";
import { addDays, dayAxis, dayNumber } from "./days.js";
import { effortLength, inUnit, knownStats, sportName, storageNotice } from "./labels.js";

/** @typedef {import("./labels.js").Summary} Summary */
/** @typedef {{ from: string, to: string }} Period */

const usualSeconds = [5, 60, 300, 1200, 3600];
/** How far back “All” asks. The days before the first ride are then cut off. */
const allDays = 40 * 365;

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} _
 * @param {AbortSignal} signal
 */
export async function render(root, _, signal) {
  const [storage] = await Promise.all([api.get("/api/storage"), loadStyle("history/history.css")]);
  const body = h("div", { class: "stack progress" });
  const dates = [addDays(storage.today, -89), storage.today].map((value) =>
    h("input", {
      type: "date",
      value,
      min: "1970-01-01",
      max: "2069-01-01",
      required: true,
      onchange: () => show().catch(showError),
    }),
  );
  const custom = h("div", { class: "period-dates" }, field("From", dates[0]), field("To", dates[1]));
  let span = preference("progress-span", "90");
  /** @type {string | undefined} */
  let sport;
  let drawing = new AbortController();
  signal.addEventListener("abort", () => drawing.abort());

  async function show() {
    custom.hidden = span !== "custom";
    if (span === "custom" && !dates.every((input) => input.validity.valid)) return;
    const [from, to] =
      span === "custom"
        ? dates.map((input) => input.value).sort()
        : [addDays(storage.today, 1 - (Number(span) || allDays)), storage.today];
    drawing.abort();
    const own = (drawing = new AbortController()).signal;
    const [days, athlete, ever] = await Promise.all([
      api.get("/api/fitness", { from, to }),
      api.get("/api/athletes/{id}", { id: currentAthlete().id }),
      api.get("/api/best-efforts", { sport }),
    ]);
    if (ever.sports.length > 0 && !ever.sports.includes(ever.sport)) return choose(ever.sports[0]);
    const curve = span === "all" ? ever : await api.get("/api/best-efforts", { sport, from, to });
    if (own.aborted) return;
    const sports = ever.sports.map((/** @type {string} */ each) => [each, sportName(each)]);
    const sportChooser = sports.length > 1 && select(sports, ever.sport, choose);
    if (sportChooser) sportChooser.setAttribute("aria-label", "Sport");
    fill(
      body,
      ever.sports.length === 0
        ? nothingYet()
        : [fitnessCard(days, to, span === "all", own), powerCard(curve, ever, sportChooser, show, own)],
      weightCard(athlete, { from, to }, span === "all", () => recordValues(athlete, storage.today).then(show), own),
    );
  }

  /** @type {(wanted: string) => Promise<void>} */
  function choose(wanted) {
    sport = wanted;
    return show();
  }

  /** @type {[string, string][]} */
  const spans = [
    ["30", "Month"],
    ["90", "90 days"],
    ["365", "Year"],
    ["all", "All"],
    ["custom", "Dates"],
  ];
  const chooser = segmented("Period", spans, span, (value) => {
    span = value;
    setPreference("progress-span", value);
    return show();
  });
  await show();
  chooser.classList.add("periods");
  fill(root, pageHeader("Progress", chooser), storageNotice(storage), custom, body);
}

function nothingYet() {
  const text = "Fitness and best power come from rides with power, ridden here or imported. Demo rides do not count.";
  return emptyState(
    "chart",
    "Nothing to chart yet",
    text,
    button("Start a ride", "#/", { kind: "primary" }),
    button("Import", "#/transfer"),
  );
}

/**
 * @param {Summary} days
 * @param {string} to
 * @param {boolean} isAll
 * @param {AbortSignal} signal
 */
function fitnessCard(days, to, isAll, signal) {
  const count = days.load.length;
  const firstRide = days.load.findIndex((/** @type {number} */ load) => load > 0);
  if (firstRide < 0 && !isKnown(currentAthlete().ftp_w)) {
    const text = "Fitness comes from each ride’s load, which is worked out from your FTP.";
    return card("Fitness", notice("info", text, button("Set FTP", "#/athletes")));
  }
  const skipped = isAll ? Math.min(firstRide < 0 ? count : firstRide, count - 42) : 0;
  const [load, fitness, fatigue, form] = ["load", "fitness", "fatigue", "form"].map((key) => days[key].slice(skipped));
  const from = addDays(days.from, skipped);
  const chart = createChart(
    {
      ...dayAxis(from, to),
      x: load.map((/** @type {number} */ _, /** @type {number} */ index) => dayNumber(from) + index),
      series: [
        { label: "Load", color: "--line", kind: "bars", y: load },
        { label: "Fitness", color: "--speed", kind: "area", y: fitness },
        { label: "Fatigue", color: "--heart-rate", y: fatigue },
        { label: "Form", color: "--good", y: form, dashed: true },
      ],
    },
    { label: "Fitness, fatigue and form by day", signal, height: 260 },
  );
  const latest = knownStats([
    ["Fitness", days.fitness[count - 1], formatNumber],
    ["Fatigue", days.fatigue[count - 1], formatNumber],
    ["Form", days.form[count - 1], formatNumber],
  ]);

  return card(
    "Fitness",
    latest,
    chart.element,
    h(
      "small",
      null,
      "Fitness follows your daily load over about six weeks, and fatigue over one. Form is the difference: above 0 you are fresh.",
    ),
  );
}

/**
 * @param {Summary} curve
 * @param {Summary} ever
 * @param {HTMLElement | false} sportChooser
 * @param {() => unknown} refresh
 * @param {AbortSignal} signal
 */
function powerCard(curve, ever, sportChooser, refresh, signal) {
  /** @type {(label: string, color: string, efforts: Summary[]) => import("../lib/chart.js").Series} */
  const line = (label, color, efforts) => ({
    label,
    color,
    x: efforts.map((effort) => effort.duration_s),
    y: efforts.map((effort) => effort.power_w),
    format: inUnit("W"),
  });
  const all = line("All time", curve === ever ? "--power" : "--altitude", ever.efforts);
  const chart = createChart(
    {
      series:
        curve === ever
          ? [all]
          : [
              { ...all, dashed: true },
              { ...line("This period", "--power", curve.efforts), kind: "area" },
            ],
      logX: true,
      xTicks: [1, 5, 15, 60, 300, 1200, 3600, 10800],
      formatX: effortLength,
    },
    { label: "Best power by length of effort", signal, height: 260 },
  );
  /** @type {Summary[]} */
  const usual = curve.efforts.filter((/** @type {Summary} */ effort) => usualSeconds.includes(effort.duration_s));
  const rows = usual.map((effort) => [
    effortLength(effort.duration_s),
    h("b", null, formatNumber(effort.power_w, 0, "W")),
    h("a", { href: `#/activities/${effort.activity_id}` }, formatDate(effort.day)),
  ]);
  const adopt = async () => {
    await api.patch("/api/athletes/{id}", { ftp_w: curve.estimated_ftp_w, sport: curve.sport }, { id: currentAthlete().id });
    await refreshAthletes();
    toast(`Your FTP is now ${curve.estimated_ftp_w} W.`);
    await refresh();
  };
  const estimates = [
    knownStats([
      ["Critical power", curve.critical_power_w, inUnit("W")],
      ["W′", curve.w_prime_kj, inUnit("kJ", 1)],
      ["FTP estimate", curve.estimated_ftp_w, inUnit("W")],
    ]),
    table(["Length", "Best", "Ridden"], rows),
    curve.is_fit_plausible === false &&
      h("small", null, "This W′ is outside what people have, so these efforts were probably not all out."),
    curve.estimated_ftp_w > (curve.ftp_w ?? 0) && button(`Use ${curve.estimated_ftp_w} W as my FTP`, adopt),
  ];
  const side = curve.efforts.length > 0 ? estimates : h("p", { class: "muted" }, "No rides with power in this period.");
  const heading = h("div", { class: "spread" }, h("h2", null, "Best power"), sportChooser);
  return h(
    "section",
    { class: "card stack" },
    heading,
    h("div", { class: "curve" }, chart.element, h("div", { class: "stack" }, side)),
  );
}

/**
 * @param {Summary} athlete
 * @param {Period} period
 * @param {boolean} isAll
 * @param {() => unknown} record
 * @param {AbortSignal} signal
 */
function weightCard(athlete, { from, to }, isAll, record, signal) {
  /** @type {Summary[]} */
  const weights = athlete.measurements.filter(
    (/** @type {Summary} */ entry) => entry.kind === "mass_kg" && entry.day >= from && entry.day <= to,
  );
  const heading = h("div", { class: "spread" }, h("h2", null, "Weight"), button("Record", record, { icon: "plus" }));
  if (weights.length === 0) {
    return h(
      "section",
      { class: "card stack" },
      heading,
      h("p", { class: "muted" }, "No weight was recorded in this period."),
    );
  }
  const { factor, unit } = units().mass;
  const y = weights.map((entry) => entry.value * factor);
  const chart = createChart(
    {
      ...dayAxis(isAll ? [weights[0].day, addDays(to, -42)].sort()[0] : from, to),
      x: weights.map((entry) => dayNumber(entry.day)),
      series: [
        { label: "Weight", color: "--cadence", kind: y.length > 2 ? "line" : "dots", y, format: inUnit(unit, 1) },
      ],
      fromZero: false,
    },
    { label: "Weight by day", signal, height: 160 },
  );
  const [first, last] = [weights[0].value, weights[weights.length - 1].value];
  const stats = knownStats([
    ["Latest", last, formatMass],
    ["Change", weights.length > 1 ? last - first : undefined, (change) => (change > 0 ? "+" : "") + formatMass(change)],
  ]);
  return h("section", { class: "card stack" }, heading, stats, chart.element);
}
