// Asks which board a drill runs on and who takes part, and starts it.

import { api } from "../lib/api.js";
import { allAthletes, currentAthlete } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { preference, setPreference } from "../lib/preferences.js";
import { field, select, toggle } from "../lib/ui.js";

/** @param {Api.SavedDrill} drill */
export async function askToRun(drill) {
  const boards = await api.get("/api/reflex/boards");
  /** @type {[string, string][]} */
  const choices = [];
  if (boards.gpio_target_count) choices.push(["gpio", "Wired to this machine"]);
  if (boards.has_radio) choices.push(["radio", "Over Bluetooth"]);
  choices.push(["screen", "On this screen"], ["demo:reflex", "Demo, with a simulated boxer"]);
  const last = choices.find(([key]) => key === preference("reflex_board", ""));

  const name = h("input", { value: preference("reflex_board_name", "") });
  const nameField = field("The board's name or address", name, "Leave it empty for the nearest.");
  const showName = () => (nameField.hidden = board.value !== "radio");
  const board = select(choices, (last ?? choices[0])[0], showName);
  showName();

  // A set keeps the order in which athletes are chosen, which becomes the queue's.
  const queue = new Set([currentAthlete().id]);
  const athletes = allAthletes().map(({ id, name: label }) =>
    toggle(label, queue.has(id), (isIn) => (isIn ? queue.add(id) : queue.delete(id))),
  );
  const who = athletes.length > 1 && h("div", null, h("h3", null, "Who takes a turn"), athletes);

  const start = async () => {
    const device = board.value === "radio" ? name.value.trim() || "nearest" : board.value;
    const body = { name: drill.name, steps: drill.steps, athlete_ids: [...queue], device };
    await api.post("/api/reflex/session", body);
    setPreference("reflex_board", board.value);
    setPreference("reflex_board_name", name.value);
    location.hash = "#/reflex/session";
  };
  await formDialog(drill.name, [field("Board", board), nameField, who], start, { label: "Start" });
}
