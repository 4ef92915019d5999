// The dialogs of the round timer, and of what heart rate zones and calories rest on.

import { api } from "../lib/api.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formatClock, units } from "../lib/format.js";
import { option, setOption } from "../lib/options.js";
import { sportChoices } from "../lib/sports.js";
import { field, numberField, select } from "../lib/ui.js";
import { startRide, strapSports } from "../start/start.js";

export function startRoundTimer() {
  const key = "rounds";
  const last = option(key, { count: 6, round_s: 180, rest_s: 60, sport: "boxing" });
  /** @type {(choices: number[], value: number) => HTMLSelectElement} */
  const length = (choices, value) => select(choices.map((seconds) => [String(seconds), seconds ? formatClock(seconds) : "None"]), String(value));
  const count = h("input", { type: "number", inputmode: "numeric", min: 1, max: 99, required: true, value: last.count });
  const round = length([20, 30, 40, 45, 60, 90, 120, 180, 240, 300, 600], last.round_s);
  const rest = length([0, 10, 15, 20, 30, 45, 60, 90, 120, 180], last.rest_s);
  const sport = select(sportChoices(strapSports), last.sport);
  const fields = [field("Rounds", count), field("Sport", sport), field("Each round", round), field("Rest between", rest)];
  const hint = h("small", null, "A bell starts and ends each round. Turn the sound up, and a phone’s silent switch off.");
  const start = () => {
    const rounds = { count: Number(count.value), round_s: Number(round.value), rest_s: Number(rest.value) };
    setOption(key, { ...rounds, sport: sport.value });
    return startRide({ rounds, sport: sport.value });
  };
  return formDialog("Round timer", [h("div", { class: "pairs" }, fields), hint], start, { label: "Start" });
}

/** @returns {Promise<boolean>} Whether it was saved. */
export function editZones() {
  const athlete = currentAthlete();
  const { factor, unit } = units().mass;
  const born = h("input", { type: "date", value: athlete.birth_date, min: "1900-01-01", max: "2999-12-31" });
  const sex = select([["", "Not given"], ["female", "Female"], ["male", "Male"], ["other", "Other"]], athlete.sex ?? "");
  const mass = numberField(`Weight (${unit})`, athlete.mass_kg, { factor });
  const maximum = numberField("Maximum (bpm)", athlete.max_heart_rate_bpm);
  const threshold = numberField("Threshold (bpm)", athlete.threshold_heart_rate_bpm);
  const save = async () => {
    // Each value that is sent becomes a dated entry, so send only those that changed.
    const changed = (/** @type {typeof mass} */ input) => (input.isChanged() ? input.read() : undefined);
    const changes = {
      birth_date: born.value || null,
      sex: sex.value || null,
      mass_kg: changed(mass),
      max_heart_rate_bpm: changed(maximum),
      threshold_heart_rate_bpm: changed(threshold),
    };
    await api.patch("/api/athletes/{id}", changes, { id: athlete.id });
    await refreshAthletes();
  };
  const fields = [
    h("p", null, "Your age gives your zones. With your sex and weight, it gives your calories."),
    h("div", { class: "pairs" }, field("Birth date", born), field("Sex", sex), mass.element),
    h("p", null, "If you know your highest heart rate, or the one that you can hold for an hour, the zones follow that."),
    h("div", { class: "pairs" }, maximum.element, threshold.element),
  ];
  return formDialog("Your zones", fields, save);
}
