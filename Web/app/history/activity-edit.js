// What an athlete can change about an activity.

import { api } from "../lib/api.js";
import { allAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h, setText } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { card, field, select } from "../lib/ui.js";
import { activityTitle, sportChoices } from "./labels.js";

/** @typedef {import("./labels.js").Summary} Summary */

const effortNames = [
  "Very easy",
  "Easy",
  "Moderate",
  "Somewhat hard",
  "Hard",
  "Harder",
  "Very hard",
  "Severe",
  "Near the limit",
  "All out",
];

/** @param {Summary} ride */
export async function editActivity(ride) {
  const name = h("input", { value: ride.name, placeholder: activityTitle({ sport: ride.sport }), maxlength: 200 });
  const sport = select(sportChoices([ride.sport]), ride.sport);
  const athlete = select(
    allAthletes().map((each) => [String(each.id), each.name]),
    String(ride.athlete_id),
  );
  const ftp = h("input", { type: "number", min: 20, max: 2000, step: "any", value: ride.own_ftp_w });
  const fields = [
    field("Name", name),
    field("Sport", sport),
    allAthletes().length > 1 && field("Athlete", athlete),
    field("FTP for this activity (W)", ftp, "Leave it empty to use the athlete’s FTP of that day."),
  ];
  const save = () =>
    api.patch("/api/activities/{id}", {
      name: name.value,
      sport: sport.value,
      athlete_id: Number(athlete.value) || ride.athlete_id,
      own_ftp_w: ftp.value ? Number(ftp.value) : null,
    }, { id: ride.id });
  if (await formDialog("Edit activity", fields, save)) await redrawPage();
}

/**
 * Notes and perceived effort, which are saved as they are entered.
 * @param {Summary} ride
 */
export function notesCard(ride) {
  const status = h("small", { role: "status" });
  // One request at a time, so that an older text cannot overtake a newer one.
  let saving = Promise.resolve();
  let timer = 0;

  function save() {
    clearTimeout(timer);
    saving = saving
      .then(() =>
        api.patch("/api/activities/{id}", { notes: notes.value, perceived_effort: Number(effort.value) || null }, { id: ride.id }),
      )
      .then(
        () => setText(status, "Saved."),
        (error) => setText(status, `Not saved. ${sentence(error)}`),
      );
  }

  function saveSoon() {
    setText(status, "");
    clearTimeout(timer);
    timer = setTimeout(save, 600);
  }

  /** @type {[string, string][]} */
  const levels = effortNames.map((text, index) => [String(index + 1), `${index + 1} · ${text}`]);
  const effort = select([["", "Not given"], ...levels], String(ride.perceived_effort ?? ""), save);
  const notes = h("textarea", { rows: 5, maxlength: 20000, value: ride.notes, oninput: saveSoon, onchange: save });
  return card("How it felt", field("Perceived effort", effort), field("Notes", notes), status);
}
