// Chooses a boxer's heart rate strap, without leaving the coach's pages.

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { fillOnChange, h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { sentence } from "../lib/format.js";
import { button, notice } from "../lib/ui.js";

/** @param {Api.Boxer} boxer */
export async function askForStrap({ athlete_id, name }) {
  const list = h("div", { class: "stack" });
  const search = async () => draw(await api.post("/api/devices/scan", {}, { athlete_id }));

  /**
   * @param {string} device
   * @param {boolean} in_use
   */
  const use = async (device, in_use) => draw(await api.post("/api/devices/use", { device, in_use }, { athlete_id }));

  /** @param {Api.DevicesView} view */
  function draw({ devices, problem, is_scanning, is_demo }) {
    const straps = devices
      .filter((device) => device.kinds.includes("heart-rate") && !is_demo)
      .map(({ id, name: label = id, is_remembered }) => ({ id, label, is_remembered }));
    const waiting = is_scanning ? "Searching. A strap wakes once it is worn." : "No strap was found. Wet it, put it on, and search again.";
    fillOnChange(list, [straps, problem, is_scanning], () => [
      problem && notice("warning", sentence(problem)),
      straps.length === 0 && h("p", null, is_demo ? "In a demo, the first boxer of a class wears a simulated strap." : waiting),
      h("ul", { class: "list" }, straps.map(({ id, label, is_remembered }) => {
        const action = button(is_remembered ? "Forget" : "Use", () => use(id, !is_remembered), { kind: is_remembered ? undefined : "primary" });
        return h("li", null, h("b", { class: "grow truncate" }, label), action);
      })),
      !is_demo && button("Search", search, { icon: "search", disabled: is_scanning }),
    ]);
  }

  await search();
  const life = new AbortController();
  onEvent("devices", (view) => view.athlete_id === athlete_id && draw(view), life.signal);
  const about = h("small", null, "It is recorded through each class, and saved in their history.");
  openDialog(`${name}'s strap`, list, about).addEventListener("close", () => life.abort());
}
