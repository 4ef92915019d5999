// Whether the athlete is getting better, over a period that they choose.

import { pastFtpReminder } from "../athletes/past-ftps.js";
import { api } from "../lib/api.js";
import { ridesBike, words } from "../lib/areas.js";
import { currentAthlete } from "../lib/athlete.js";
import { addDays } from "../lib/days.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { option, setOption } from "../lib/options.js";
import { sportChoices } from "../lib/sports.js";
import { storageNotice } from "../lib/storage-notice.js";
import { showError } from "../lib/toast.js";
import { bareSelect, button, emptyState, notice, pageHeader, segmented } from "../lib/ui.js";
import { bestPowerCard } from "./best-power.js";
import { comparisonCard } from "./comparison.js";
import { fitnessCard, headline } from "./fitness.js";
import { periodFields } from "./period-fields.js";
import { ftpCard, weightCard } from "./thresholds.js";
import { weeksCard } from "./weeks.js";

/** @type {[string, string][]} */
const spans = [["30", "Month"], ["90", "90 days"], ["365", "Year"], ["all", "All"], ["custom", "Dates"]];

/** @type {import("../lib/page.js").Render} */
export async function render(root, _params, signal) {
  const [storage, { first_year: firstYear }, { sports, activities: [latest] }, reminder, demo] = await Promise.all([
    api.get("/api/storage"),
    api.get("/api/year"),
    api.get("/api/activities", { limit: 1 }),
    pastFtpReminder(),
    api.get("/api/today").then((report) => report.is_from_demo, () => false),
    loadStyle("progress/progress.css"),
  ]);
  const { today } = storage;
  const body = h("div", { class: "stack progress" });
  const refresh = () => show().catch(showError);
  const custom = periodFields("Dates", { from: addDays(today, -89), to: today }, refresh);
  let span = option("progress-span", "90");
  // With no sport, the totals are of all, and the FTP and the bests are cycling's.
  let sport = sports.length === 1 ? sports[0] : undefined;
  let drawing = new AbortController();
  signal.addEventListener("abort", () => drawing.abort());

  /** @returns {Promise<void>} */
  async function show() {
    custom.element.hidden = span !== "custom";
    drawing.abort();
    const own = (drawing = new AbortController()).signal;
    const period = span === "custom" ? custom.read() : { from: await firstDay(span, today, firstYear, demo), to: today };
    if (!period) return;
    const [athlete, ever] = await Promise.all([
      api.get("/api/athletes/{id}", { id: currentAthlete().id }),
      api.get("/api/best-efforts", { sport }),
    ]);
    const weight = () => weightCard(athlete, period, today, refresh, own);
    if (!firstYear) return void fill(body, nothingYet(), weight());

    const [progress, days, curve, comparison] = await Promise.all([
      api.get("/api/progress", { ...period, sport, demo }),
      api.get("/api/fitness", { ...period, demo }),
      span === "all" ? ever : api.get("/api/best-efforts", { ...period, sport }),
      comparisonCard(period, sport, demo),
    ]);
    if (own.aborted) return;
    fill(
      body,
      headline(progress),
      fitnessCard(progress, days, today, own),
      weeksCard(progress, own),
      ridesBike() && ftpCard(progress, own),
      ridesBike() && ever.efforts.length > 0 && bestPowerCard(curve, ever, refresh, own),
      comparison,
      weight(),
    );
  }

  const sportChooser =
    sports.length > 1 &&
    bareSelect("Sport", [["", "All sports"], ...sportChoices(sports)], "", (value) => {
      sport = value || undefined;
      return show();
    });
  const chooser = segmented("Period", spans, span, (value) => {
    span = value;
    setOption("progress-span", value);
    return show();
  });
  await show();
  chooser.classList.add("periods");
  fill(root, pageHeader("Progress", sportChooser, chooser), storageNotice(storage), reminder, demoNotice(demo, latest), custom.element, body);
}

/**
 * @param {string} span A number of days, or `all` for those since the first load, and at least six weeks.
 * @param {string} today
 * @param {number | undefined} firstYear
 * @param {boolean} demo
 */
async function firstDay(span, today, firstYear, demo) {
  if (span !== "all") return addDays(today, 1 - Number(span));
  const from = `${Math.min(firstYear ?? Infinity, parseInt(today))}-01-01`;
  const { load } = await api.get("/api/fitness", { from, to: today, demo });
  return [addDays(from, Math.max(load.findIndex(Boolean), 0)), addDays(today, -41)].sort()[0];
}

/**
 * @param {boolean} isCounted
 * @param {Api.JudgedActivity} [latest]
 */
function demoNotice(isCounted, latest) {
  const { session } = words();
  if (isCounted) return notice("info", `Demo ${session}s count here and for the coach, until your first real one.`);
  return latest?.origin === "demo" && notice("info", `Demo ${session}s are left out, as you have real ones.`);
}

function nothingYet() {
  const text = "Fitness comes from all that you record here, import or type in.";
  return emptyState("chart", "Nothing to chart yet", text, button(`Start a ${words().session}`, "#/", { kind: "primary" }), button("Import", "#/transfer"));
}
