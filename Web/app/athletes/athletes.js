// Everyone who trains here, and the current athlete's details and dated values.

import { api } from "../lib/api.js";
import { chooseAreas, ownAreas, ridesBike } from "../lib/areas.js";
import { allAthletes, chooseAthlete, currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { formatDate, formatMass, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { redrawPage } from "../lib/page.js";
import { sportOf } from "../lib/sports.js";
import { storageNotice } from "../lib/storage-notice.js";
import { showError, toast } from "../lib/toast.js";
import { button, field, pageHeader, stat, table } from "../lib/ui.js";
import { editAthlete, measurementKinds, recordValues } from "./forms.js";
import { pastFtpNotice } from "./past-ftps.js";

/** @typedef {Api.AthleteMeasurement} Measurement */

const shownAtFirst = 12;

/** @param {HTMLElement} root */
export async function render(root) {
  await refreshAthletes();
  const [storage, athlete, offers] = await Promise.all([
    api.get("/api/storage"),
    api.get("/api/athletes/{id}", { id: currentAthlete().id }),
    pastFtpNotice(redrawPage),
    loadStyle("athletes/athletes.css"),
  ]);
  const add = async () => {
    const added = await editAthlete();
    if (added) chooseAthlete(added.id);
  };
  fill(
    root,
    pageHeader("Athletes", button("Add athlete", add, { icon: "plus" })),
    storageNotice(storage),
    offers,
    allAthletes().length > 1 && h("div", { class: "grid athlete-cards" }, allAthletes().map(athleteCard)),
    profileCard(athlete, storage.today),
    athlete.measurements.length > 0 && measurementsCard(athlete),
  );
}

/** @param {Api.AthleteListItem} athlete */
function athleteCard({ id, name, ftp_w: ftp }) {
  const isCurrent = id === currentAthlete().id;
  const words = [
    h("b", null, name),
    ridesBike() && h("small", null, isKnown(ftp) ? `FTP ${formatNumber(ftp, 0, "W")}` : "No FTP yet"),
  ];
  const attributes = { class: "card spread", "aria-pressed": isCurrent, onclick: () => chooseAthlete(id) };
  return h("button", attributes, h("span", { class: "grow" }, words), isCurrent && icon("check"));
}

/**
 * @param {Api.AthleteDetails} athlete
 * @param {string} today
 */
function profileCard(athlete, today) {
  /** @param {Promise<unknown>} dialog */
  const redrawAfter = async (dialog) => (await dialog) && redrawPage();
  const born = athlete.birth_date;
  const age = born ? parseInt(today) - parseInt(born) - (today.slice(5) < born.slice(5) ? 1 : 0) : undefined;
  const stats = [
    ridesBike() && stat("Cycling FTP", formatNumber(athlete.ftp_w, 0, "W")),
    stat("Weight", formatMass(athlete.mass_kg)),
    ridesBike() && stat("FTP by weight", formatNumber((athlete.ftp_w ?? NaN) / (athlete.mass_kg ?? NaN), 2, "W/kg")),
    stat("Threshold heart rate", formatNumber(athlete.threshold_heart_rate_bpm, 0, "bpm")),
    stat("Maximum heart rate", formatNumber(athlete.max_heart_rate_bpm, 0, "bpm")),
    stat("Resting heart rate", formatNumber(athlete.resting_heart_rate_bpm, 0, "bpm")),
    stat("Age", formatNumber(age)),
  ];
  const actions = [
    button("Record weight or limits", () => redrawAfter(recordValues(athlete, today)), {
      kind: "primary",
      icon: "plus",
    }),
    button("Edit details", () => redrawAfter(editAthlete(athlete)), { icon: "edit" }),
    button("Add or hide an area", () => redrawAfter(chooseAreas()), { icon: "settings" }),
    allAthletes().length > 1 && button("Remove", () => removeAthlete(athlete), { kind: "danger", icon: "trash" }),
  ];
  return h(
    "section",
    { class: "card stack athlete-profile" },
    h("h2", null, athlete.name),
    h("div", { class: "row" }, ownAreas().map((area) => h("span", { class: "badge" }, icon(area.icon), area.name))),
    h("div", { class: "stats" }, stats),
    h("small", null, "With no power, load comes from your heart rates, and calories from your weight, age and sex."),
    h("div", { class: "row" }, actions),
  );
}

/** @param {Api.AthleteDetails} athlete */
function removeAthlete({ id, name }) {
  const typed = h("input", { autocomplete: "off" });
  const text = h("p", null, `This removes ${name} with all their activities and results. It cannot be undone.`);
  const remove = async () => {
    if (typed.value.trim().toLowerCase() !== name.toLowerCase()) throw new Error("that is not the athlete’s name");
    await api.delete("/api/athletes/{id}", { id, with_activities: true });
    await refreshAthletes();
  };
  return formDialog("Remove this athlete?", [text, field("Type the name to confirm", typed)], remove, {
    label: "Remove for good",
    kind: "danger",
  });
}

/** @param {Api.AthleteDetails} athlete */
function measurementsCard(athlete) {
  const { id } = athlete;
  const entries = [...athlete.measurements].reverse();
  const kinds = measurementKinds();

  /** @param {Measurement} entry */
  async function remove({ kind, day, sport, value }) {
    await api.delete("/api/athletes/{id}/measurements", { id, kind, day, sport });
    const undo = () => api.patch("/api/athletes/{id}", { [kind]: value, day, sport }, { id }).then(redrawPage, showError);
    toast("The value is removed.", { action: { label: "Undo", run: undo } });
    await redrawPage();
  }

  /** @param {Measurement} entry */
  function row(entry) {
    const { label, factor, places, unit } = kinds.get(entry.kind) ?? {
      label: entry.kind,
      factor: 1,
      places: 1,
      unit: "",
    };
    const name = entry.sport ? `${label}, ${sportOf(entry.sport).name.toLowerCase()}` : label;
    const trash = button(`Remove ${name} of ${formatDate(entry.day)}`, () => remove(entry), {
      kind: "quiet",
      icon: "trash",
      iconOnly: true,
    });
    return [formatDate(entry.day), name, h("b", null, formatNumber(entry.value * factor, places, unit)), trash];
  }

  const element = h("section", { class: "card stack measurements" });
  /** @param {number} count */
  function show(count) {
    const more = count < entries.length && button(`Show all ${entries.length}`, () => show(Infinity));
    fill(
      element,
      h("h2", null, "Weight and limits over time"),
      table(["From", "What", "Value", ""], entries.slice(0, count).map(row)),
      more,
    );
  }
  show(shownAtFirst);
  return element;
}
