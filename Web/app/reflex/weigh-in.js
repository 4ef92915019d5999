// A sheet for a whole group's weights. Each is saved as soon as it is entered.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { formatChange, formatDate, formatMass, sentence, units } from "../lib/format.js";
import { button, pageHeader } from "../lib/ui.js";
import { groupName } from "./parts.js";
import { askToStart } from "./start.js";

/**
 * @param {HTMLElement} root
 * @param {string | undefined} name The group's.
 */
export async function renderWeighIn(root, name) {
  const { boxers, groups } = await api.get("/api/reflex/boxers");
  const group = groups.find((each) => each.name === name);
  if (!group) throw new Error("there is no such group");
  const { unit, factor } = units().mass;
  const members = boxers.filter((boxer) => group.athlete_ids.includes(boxer.athlete_id));
  const weighed = new Set(members.filter((boxer) => boxer.today_mass_kg));
  const tally = h("p", { class: "muted", role: "status" });
  const tell = () => fill(tally, `${groupName(group)}: ${weighed.size} of ${members.length} weighed, in ${unit}`);
  const start = button("Start class", () => askToStart({ group }), { kind: "primary", icon: "play" });

  /**
   * @param {Api.Boxer} boxer
   * @param {number} index
   */
  function row(boxer, index) {
    const { athlete_id, former_mass_kg: former, former_mass_day: day, today_mass_kg: today } = boxer;
    const note = h("small");
    const input = h("input", { inputmode: "decimal", enterkeyhint: "next", autocomplete: "off", value: today && Number((today * factor).toFixed(2)), "aria-label": `${boxer.name}'s weight` });

    /** @param {number | undefined} mass */
    function show(mass) {
      const change = mass && former && `${formatChange((mass - former) * factor, 1, unit)} from `;
      note.className = "";
      fill(note, day ? `${change || ""}${formatMass(former)} on ${formatDate(day)}` : mass ? "Saved" : "Never weighed");
    }

    async function save() {
      if (!input.value.trim()) return;
      try {
        const mass = Number((Number(input.value.replace(",", ".")) / factor).toFixed(3));
        if (!Number.isFinite(mass)) throw new Error("that is not a number");
        await api.post("/api/reflex/weigh-in", { weights: [{ athlete_id, mass_kg: mass }] });
        weighed.add(boxer);
        show(mass);
        tell();
      } catch (error) {
        note.className = "trend-worse";
        fill(note, `Not saved. ${sentence(error)}`);
      }
    }

    input.addEventListener("change", save);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (root.querySelectorAll("input")[index + 1] ?? start).focus();
    });
    show(today);
    return h("li", null, h("div", { class: "grow" }, h("h3", null, boxer.name), note), input);
  }

  tell();
  const sheet = h("ul", { class: "list reflex-weights" }, members.map(row));
  fill(root, pageHeader("Weigh-in", button("Done", "#/reflex"), start), tally, h("section", { class: "card" }, sheet));
}
