// The gym's boxers: pasting in their names, and their stance, group and notes.

import { api, apiUrl } from "../lib/api.js";
import { refreshAthletes } from "../lib/athlete.js";
import { confirmDialog, formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { formatMass } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, card, emptyState, field, select } from "../lib/ui.js";
import { tabbedHeader } from "./parts.js";
import { askForStrap } from "./strap.js";

const stances = { orthodox: "Orthodox", southpaw: "Southpaw", switch: "Switch" };

/** @param {HTMLElement} root */
export async function renderBoxers(root) {
  const roster = await api.get("/api/reflex/boxers");
  const add = button("Add boxers", async () => (await askForNames()) && redrawPage(), { kind: "primary", icon: "plus" });
  if (roster.boxers.length === 0) {
    fill(root, tabbedHeader("boxers"), emptyState("user", "No boxers yet", "Paste in a list of names.", add));
    return;
  }
  const cards = roster.groups.map(({ name }) => {
    const rows = roster.boxers.filter(({ group }) => group === name).map((boxer) => row(boxer, roster));
    return rows.length > 0 && card(name ?? "In no group", h("ul", { class: "list reflex-boxers" }, rows));
  });
  fill(root, tabbedHeader("boxers", add), cards, downloads({ everyone: true }));
}

/** @param {{ everyone?: boolean, athlete_id?: number }} whose */
export function downloads(whose) {
  /** @type {(label: string, rows: "drills" | "steps") => HTMLElement} */
  const link = (label, rows) => button(label, apiUrl("/api/reflex/export", { ...whose, rows }), { icon: "download", download: true });
  return h("div", { class: "row no-print" }, link("Results as CSV", "drills"), link("Every punch as CSV", "steps"));
}

/** @param {Api.Boxer} boxer */
export function describeBoxer({ stance, today_mass_kg, former_mass_kg }) {
  const mass = today_mass_kg ?? former_mass_kg;
  return [stance && stances[stance], mass && formatMass(mass)].filter(Boolean).join(" · ");
}

/**
 * @param {Api.Boxer} boxer
 * @param {Api.Roster} roster
 */
function row(boxer, roster) {
  const about = [describeBoxer(boxer), boxer.notes].filter(Boolean).join(" · ");
  const link = h("a", { class: "grow", href: `#/reflex/results/${boxer.athlete_id}` }, h("b", null, boxer.name), h("small", { class: "truncate" }, about));
  return h("li", null, link, button(`Edit ${boxer.name}`, () => editBoxer(boxer, roster), { kind: "quiet", icon: "edit", iconOnly: true }));
}

/**
 * A field that offers the groups that there are, and takes a new one.
 * @param {Api.Roster} roster
 * @param {string} [value]
 */
function groupField({ groups }, value) {
  const input = h("input", { value, maxlength: 100, list: "reflex-groups", placeholder: "Such as Juniors" });
  const known = h("datalist", { id: "reflex-groups" }, groups.map(({ name }) => name && h("option", { value: name })));
  return { input, element: h("div", null, field("Group", input), known) };
}

/** Resolves to whether any were added. */
export async function askForNames() {
  const names = h("textarea", { rows: 7, required: true, autocapitalize: "words", spellcheck: "false" });
  const group = groupField(await api.get("/api/reflex/boxers"));
  return formDialog("Add boxers", [field("Names", names, "Paste a list, with one name on each line."), group.element], async () => {
    await api.post("/api/reflex/boxers", { names: names.value, group: group.input.value });
    await refreshAthletes();
  }, { label: "Add" });
}

/**
 * @param {Api.Boxer} boxer
 * @param {Api.Roster} roster
 */
export async function editBoxer(boxer, roster) {
  const id = boxer.athlete_id;
  const stance = select([["", "Not known"], ...Object.entries(stances)], boxer.stance ?? "");
  const group = groupField(roster, boxer.group);
  const notes = h("textarea", { rows: 4, maxlength: 20000, value: boxer.notes });
  const remove = async () => {
    if (!(await confirmDialog(`Take ${boxer.name} off the list?`, "Their stance, group and notes go. Their results are kept.", "Take off"))) return;
    await api.delete("/api/reflex/boxers/{id}", { id });
    notes.closest("dialog")?.close("submitted");
  };
  const fields = [
    h("div", { class: "pairs" }, field("Stance", stance), group.element),
    field("Notes", notes),
    button("Heart rate strap", () => askForStrap(boxer), { icon: "heart" }),
    button("Take off the list", remove, { kind: "quiet" }),
  ];
  const save = () => api.patch("/api/reflex/boxers/{id}", { stance: stance.value, group: group.input.value, notes: notes.value }, { id });
  if (await formDialog(boxer.name, fields, save)) await redrawPage();
}
