// What an athlete types: a whole activity, changes to one, and how it felt.

import { api } from "../lib/api.js";
import { ridesBike } from "../lib/areas.js";
import { allAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h, setText } from "../lib/dom.js";
import { isKnown, sentence, units } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { option, setOption } from "../lib/options.js";
import { listedSports, sportChoices } from "../lib/sports.js";
import { card, field, numberField, select } from "../lib/ui.js";
import { activityTitle } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */

/** The answers to "How did it feel?" are 3, 5, 7, 9 and 10, under the same names. */
const effortNames = ["Hardly any", "Very easy", "Easy", "Comfortable", "Moderate", "Fairly hard", "Hard", "Harder", "Very hard", "All out"];

/**
 * @param {number | undefined} value
 * @param {() => unknown} [onChange]
 */
function effortSelect(value, onChange) {
  /** @type {[string, string][]} */
  const levels = effortNames.map((text, index) => [String(index + 1), `${index + 1} · ${text}`]);
  return select([["", "Not given"], ...levels], String(value ?? ""), onChange);
}

/**
 * The fields for the totals of an activity that has no samples. `read` gives only those that were changed.
 * @param {Partial<Activity>} activity
 */
function totalsFields(activity) {
  const { distance, height } = units();
  const time = numberField("Time (minutes)", activity.moving_s, { factor: 1 / 60, min: 1, required: true });
  const others = {
    distance_m: numberField(`Distance (${distance.unit})`, activity.distance_m, { factor: distance.factor }),
    ascent_m: numberField(`Ascent (${height.unit})`, activity.ascent_m, { factor: height.factor }),
    average_heart_rate_bpm: numberField("Average heart rate", activity.average_heart_rate_bpm),
    average_power_w: numberField("Average power (W)", activity.average_power_w),
    energy_kcal: numberField("Calories (kcal)", activity.energy_kind === "stated" ? activity.energy_kcal : undefined),
  };
  const changed = () => Object.entries(others).filter(([, each]) => each.isChanged());
  return {
    time,
    others: Object.values(others).map((each) => each.element),
    /** @returns {{ [Key in keyof typeof others]?: number | null }} */
    read: () => Object.fromEntries(changed().map(([key, each]) => [key, each.read() ?? null])),
  };
}

const dayInput = (/** @type {string} */ value) => h("input", { type: "date", value, required: true, min: "1970-01-01", max: "2999-12-31" });

/**
 * Asks for an activity that no device recorded, and opens it.
 * @param {string} today
 */
export async function typeInActivity(today) {
  const sport = select(sportChoices(listedSports), option("typed-sport", "cycling"));
  const name = h("input", { maxlength: 200, autocomplete: "off" });
  const [day, start, effort] = [dayInput(today), h("input", { type: "time" }), effortSelect(undefined)];
  const totals = totalsFields({});
  const fields = [
    h("div", { class: "pairs" }, field("Sport", sport), totals.time.element, field("Day", day), field("Start", start)),
    field("Perceived effort", effort, "With no power or heart rate, the load comes from this. From 6, the coach counts a hard day."),
    field("Name", name),
    h("details", null, h("summary", null, "Distance, heart rate and more"), h("div", { class: "pairs" }, totals.others)),
  ];
  await formDialog("Add an activity", fields, async () => {
    const { id } = await api.post("/api/activities", {
      sport: sport.value,
      duration_s: Math.round(totals.time.read() ?? 0),
      day: day.value,
      time: start.value || undefined,
      name: name.value || undefined,
      perceived_effort: Number(effort.value) || undefined,
      ...totals.read(),
    });
    setOption("typed-sport", sport.value);
    location.assign(`#/activities/${id}`);
  });
}

/** @param {Activity} activity */
export async function editActivity(activity) {
  const name = h("input", { value: activity.name, placeholder: activityTitle({ ...activity, name: undefined }), maxlength: 200 });
  const sport = select(sportChoices([...listedSports, activity.sport]), activity.sport);
  const athlete = select(allAthletes().map((each) => [String(each.id), each.name]), String(activity.athlete_id));
  const ftp = numberField("FTP for this activity (W)", activity.own_ftp_w, {
    min: 20,
    hint: "Leave it empty to use the athlete’s FTP of that day.",
  });
  const totals = activity.totals_only ? totalsFields(activity) : undefined;
  const day = dayInput(activity.day);
  const fields = [
    field("Name", name),
    field("Sport", sport),
    totals && h("div", { class: "pairs" }, field("Day", day), totals.time.element, totals.others),
    allAthletes().length > 1 && field("Athlete", athlete),
    ((activity.average_power_w && ridesBike()) || isKnown(activity.own_ftp_w)) && ftp.element,
  ];
  const save = () => {
    const changes = {
      name: name.value,
      sport: sport.value,
      athlete_id: Number(athlete.value) || activity.athlete_id,
      own_ftp_w: ftp.read() ?? null,
      day: day.value === activity.day ? undefined : day.value,
      duration_s: totals?.time.isChanged() ? Math.round(totals.time.read() ?? 0) : undefined,
    };
    return api.patch("/api/activities/{id}", { ...changes, ...totals?.read() }, { id: activity.id });
  };
  if (await formDialog("Edit activity", fields, save)) await redrawPage();
}

/**
 * Notes and perceived effort, which are saved as they are entered.
 * @param {Activity} activity
 */
export function notesCard(activity) {
  const status = h("small", { role: "status" });
  // One request at a time, so that an older text cannot overtake a newer one.
  let saving = Promise.resolve(true);
  let timer = 0;

  async function send() {
    try {
      await api.patch("/api/activities/{id}", { notes: notes.value, perceived_effort: Number(effort.value) || null }, { id: activity.id });
      setText(status, "Saved.");
      return true;
    } catch (error) {
      setText(status, `Not saved. ${sentence(error)}`);
      return false;
    }
  }

  function save() {
    clearTimeout(timer);
    return (saving = saving.then(send));
  }

  function saveSoon() {
    setText(status, "");
    clearTimeout(timer);
    timer = setTimeout(save, 600);
  }

  const givesLoad = (activity.load_kind ?? "effort") === "effort";
  const effort = effortSelect(activity.perceived_effort, async () => (await save()) && givesLoad && effort.isConnected && redrawPage());
  const notes = h("textarea", { rows: 5, maxlength: 20000, value: activity.notes, oninput: saveSoon, onchange: save });
  return card("How it felt", field("Perceived effort", effort), field("Notes", notes), status);
}
