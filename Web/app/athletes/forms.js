// The dialogs that add and change athletes.

import { api } from "../lib/api.js";
import { hasMachine, thresholdName } from "../lib/areas.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { formatNumber, units } from "../lib/format.js";
import { capitalised, sportChoices } from "../lib/sports.js";
import { field, select } from "../lib/ui.js";

/** The dated values by their keys. Each has its label, and its unit with the factor to it. */
export function measurementKinds() {
  return new Map([
    ["mass_kg", { label: "Weight", places: 1, ...units().mass }],
    ["ftp_w", { label: capitalised(thresholdName()), places: 0, unit: "W", factor: 1 }],
    ["threshold_heart_rate_bpm", { label: "Threshold heart rate", places: 0, unit: "bpm", factor: 1 }],
    ["max_heart_rate_bpm", { label: "Maximum heart rate", places: 0, unit: "bpm", factor: 1 }],
    ["resting_heart_rate_bpm", { label: "Resting heart rate", places: 0, unit: "bpm", factor: 1 }],
  ]);
}

const numberInput = () => h("input", { type: "number", step: "any", min: 0, inputmode: "decimal" });

/**
 * Edits an athlete's details, or adds an athlete.
 * @param {Api.AthleteDetails} [athlete]
 * @returns {Promise<Api.AthleteDetails | undefined>} The athlete, if saved.
 */
export async function editAthlete(athlete) {
  const name = h("input", { value: athlete?.name, required: true, maxlength: 100, autocomplete: "off" });
  const born = h("input", { type: "date", value: athlete?.birth_date, min: "1900-01-01", max: "2999-12-31" });
  const sex = select(
    [
      ["", "Not given"],
      ["female", "Female"],
      ["male", "Male"],
      ["other", "Other"],
    ],
    athlete?.sex ?? "",
  );
  const systems = /** @type {[string, string][]} */ ([
    ["metric", "Metric"],
    ["imperial", "Imperial"],
  ]);
  const system = select(systems, (athlete ?? currentAthlete()).units, showHeight);
  const perMetre = () => (system.value === "metric" ? 100 : 1 / 0.0254);
  /** @type {number | null} */
  let metres = athlete?.height_m ?? null;
  const height = numberInput();
  height.addEventListener("input", () => (metres = Number((Number(height.value) / perMetre()).toFixed(3)) || null));
  const heightField = h("div");

  function showHeight() {
    height.value = metres ? String(Math.round(metres * perMetre() * 10) / 10) : "";
    fill(heightField, field(system.value === "metric" ? "Height (cm)" : "Height (in)", height));
  }

  showHeight();
  const details = [field("Birth date", born), field("Sex", sex), field("Units", system), heightField];
  /** @type {Api.AthleteDetails | undefined} */
  let saved;
  const save = async () => {
    const body = {
      name: name.value,
      birth_date: born.value || null,
      sex: sex.value || null,
      units: system.value,
      height_m: metres,
    };
    saved = await (athlete ? api.patch("/api/athletes/{id}", body, { id: athlete.id }) : api.post("/api/athletes", body));
    await refreshAthletes();
  };
  await formDialog(
    athlete ? "Edit details" : "Add an athlete",
    [field("Name", name), h("div", { class: "pairs" }, details)],
    save,
  );
  return saved;
}

/**
 * Records a weight or limits from a day on.
 * @param {Api.AthleteDetails} athlete
 * @param {string} today
 */
export function recordValues(athlete, today) {
  const hasPower = hasMachine();
  const kinds = [...measurementKinds()].filter(([key]) => hasPower || key !== "ftp_w");
  const inputs = kinds.map(([key, kind]) => ({ key, ...kind, input: numberInput() }));
  const day = h("input", { type: "date", value: today, required: true, min: "1970-01-01", max: "2999-12-31" });
  const sports = athlete.measurements.flatMap((entry) => entry.sport ?? []);
  const sport = select(sportChoices(["cycling", "rowing", "running", ...sports]), "cycling", hint);

  function hint() {
    for (const { key, input, factor, places } of inputs) {
      const own = athlete.measurements.filter(
        (entry) => entry.kind === key && (entry.sport ?? sport.value) === sport.value,
      );
      input.placeholder = own.length > 0 ? `Now ${formatNumber(own[own.length - 1].value * factor, places)}` : "";
    }
  }

  const save = async () => {
    const given = inputs.filter(({ input }) => input.value);
    if (given.length === 0) throw new Error("fill in at least one value");
    /** @type {[string, number][]} */
    const values = given.map(({ key, input, factor }) => [key, Number((Number(input.value) / factor).toFixed(3))]);
    await api.patch("/api/athletes/{id}", { ...Object.fromEntries(values), day: day.value, sport: sport.value }, { id: athlete.id });
    await refreshAthletes();
  };
  hint();
  const fields = inputs.map(({ label, unit, input }) => field(`${label} (${unit})`, input));
  const note = h(
    "small",
    null,
    "Fill in only what has changed. Activities before this day keep the values of their own day.",
  );
  return formDialog(
    "Record weight or limits",
    [h("div", { class: "pairs" }, fields, field("From", day)), field("Sport", sport, hasPower ? "All but the weight and the resting heart rate are kept for each sport." : "A sport with no heart rates of its own takes those of cycling."), note],
    save,
  );
}
