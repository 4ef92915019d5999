// What an athlete trains. The menu, the start page and the words follow it.

import { api } from "./api.js";
import { athleteChanges, currentAthlete, refreshAthletes } from "./athlete.js";
import { formDialog } from "./dialog.js";
import { h } from "./dom.js";
import { formatDistance } from "./format.js";
import { icon } from "./icons.js";
import { option, setOption } from "./options.js";
import { formatMetres } from "./pace.js";

/**
 * @typedef {Api.AthleteDetails["areas"][number]} AreaId
 *
 * @typedef {object} Words
 * @property {string} start The name of the start page, and of a button that starts something.
 * @property {string} session What one activity is called.
 * @property {string} wake How to wake the devices.
 * @property {string} device What it needs, as in "cannot reach a trainer".
 *
 * @typedef {{ id: AreaId, name: string, about: string, icon: import("./icons.js").IconName, words: Words }} Area
 */

/** @type {Words} */
const riding = { start: "Ride", session: "ride", wake: "Pedal to wake them.", device: "a trainer" };

/** @type {Area[]} */
export const areas = [
  { id: "cycling", name: "Cycling", about: "Workouts, plans and routes on a trainer", icon: "bike", words: riding },
  {
    id: "ergs",
    name: "Rowing and ergs",
    about: "A Concept2 or another rower, a SkiErg or a BikeErg",
    icon: "rower",
    words: { start: "Row", session: "row", wake: "Press a button on the monitor to wake it.", device: "a monitor" },
  },
  {
    id: "heart_rate",
    name: "Heart rate",
    about: "Any sport, with only a strap",
    icon: "heart",
    words: { start: "Train", session: "session", wake: "Put your strap on to wake it.", device: "a strap" },
  },
  { id: "game", name: "The courier game", about: "Deliveries by bike in your own town", icon: "city", words: riding },
  {
    id: "boxing",
    name: "Boxing",
    about: "Reflex drills on lit targets",
    icon: "glove",
    words: { start: "Train", session: "session", wake: "Put a strap on to wake it. A reflex board is chosen when a class starts.", device: "a board" },
  },
];

/** The current athlete's, with the main one first. */
export function ownAreas() {
  // There is no athlete to ask while the database is damaged.
  const ids = currentAthlete().areas ?? areas.map(({ id }) => id);
  return ids.flatMap((id) => areas.filter((area) => area.id === id));
}

/**
 * Whether the current athlete has any of these.
 * @param {AreaId[]} ids
 */
export const trains = (...ids) => ownAreas().some(({ id }) => ids.includes(id));

export const leadingArea = () => ownAreas()[0];

/** The discipline of the erg that the current athlete last chose or connected, if any. */
export const ownErg = () => option("erg-machine", /** @type {string} */ (""));

/** @param {string} id */
export function setOwnErg(id) {
  if (id === ownErg()) return;
  setOption("erg-machine", id);
  athleteChanges.dispatchEvent(new Event("update"));
}

/** @type {Record<string, Partial<Words>>} */
const ergWords = { ski_erg: { start: "Ski", session: "session" }, bike_erg: { start: "Ride", session: "session" } };

/** @returns {Words} */
export const words = () => ({ ...leadingArea().words, ...(leadingArea().id === "ergs" && ergWords[ownErg()]) });

/**
 * A distance that is summed over sports, in the terms of the athlete's main area.
 * @param {number} metres
 */
export const formatTotalDistance = (metres) => (leadingArea().id === "ergs" ? formatMetres(metres) : formatDistance(metres));

/** Whether an FTP means anything to the current athlete. */
export const ridesBike = () => trains("cycling", "game");

/** What the current athlete calls the power that they can hold for an hour. */
export const thresholdName = () => (ridesBike() ? "FTP" : "threshold power");

/** Whether the current athlete trains on a bike or an erg. */
export const hasMachine = () => ridesBike() || trains("ergs");

/** @param {AreaId[]} ids With the main one first. */
export async function setAreas(ids) {
  if (ids.length === 0) throw new Error("choose at least one");
  await api.patch("/api/athletes/{id}", { areas: ids }, { id: currentAthlete().id });
  await refreshAthletes();
}

/**
 * A large toggle for each area. The value lists them in the order that they were chosen.
 * @param {AreaId[]} chosen
 */
export function areaPicker(chosen) {
  let ids = [...chosen];
  const toggles = areas.map((area) => {
    const mark = h("span", { class: "badge accent" }, "Main");
    const onclick = () => {
      ids = ids.includes(area.id) ? ids.filter((id) => id !== area.id) : [...ids, area.id];
      draw();
    };
    const text = h("span", { class: "grow" }, h("b", null, area.name), h("small", null, area.about));
    return { area, mark, element: h("button", { type: "button", onclick }, icon(area.icon), text, mark, icon("check")) };
  });

  function draw() {
    for (const { area, mark, element } of toggles) {
      element.setAttribute("aria-pressed", String(ids.includes(area.id)));
      mark.hidden = ids.length < 2 || ids[0] !== area.id;
    }
  }

  draw();
  const attributes = { class: "area-picker", role: "group", "aria-label": "What you train" };
  return { element: h("div", attributes, toggles.map(({ element }) => element)), value: () => ids };
}

/**
 * Lets the current athlete add or hide an area.
 * @returns {Promise<boolean>} Whether they saved.
 */
export function chooseAreas() {
  const picker = areaPicker(currentAthlete().has_chosen_areas ? currentAthlete().areas : []);
  const hint = h("small", null, "The first that you choose leads your start page. Hiding one deletes nothing.");
  return formDialog("What do you train?", [picker.element, hint], () => setAreas(picker.value()));
}
