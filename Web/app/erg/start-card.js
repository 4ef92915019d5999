// The start page's card for a rower, a SkiErg or a BikeErg: the pieces, and the metres so far.

import { followDevices } from "../devices/device.js";
import { ridesBike, setOwnErg } from "../lib/areas.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { formatMetres } from "../lib/pace.js";
import { stat } from "../lib/ui.js";
import { useDemoMachine } from "../start/demo-machine.js";
import { pieceChooser } from "./chooser.js";
import { canBe, chosenMachine, demoModel, fetchMachines, machinePicker } from "./machines.js";

/** @param {AbortSignal} signal */
export async function card(signal) {
  const [{ machines, isDemo }] = await Promise.all([fetchMachines(), loadStyle("erg/erg.css")]);
  const [picker, body] = [h("div"), h("div", { class: "stack" })];
  const advice = h("small", null, "To connect a PM5, wake it and choose Connect on its menu.");
  let shown = chosenMachine(machines);
  let isPicked = false;

  /** @param {import("./machines.js").Machine} machine */
  function show(machine) {
    shown = machine;
    const metres = [stat("This season", formatMetres(machine.season_m)), stat("Lifetime", formatMetres(machine.lifetime_m))];
    const link = h("a", { class: "erg-metres", href: "#/bests" }, metres, h("span", { class: "row" }, "Bests", icon("next")));
    fill(body, pieceChooser(machine), machine.lifetime_m > 0 && link);
  }

  function draw() {
    const onPick = (/** @type {import("./machines.js").Machine} */ machine) => {
      isPicked = true;
      show(machine);
    };
    fill(picker, machinePicker(machines, shown, onPick));
    show(shown);
  }

  if (!ridesBike()) await useDemoMachine(demoModel(shown));
  draw();
  await followDevices(({ devices, problem }) => {
    const ready = devices.filter((device) => device.in_use && device.state === "ready");
    const connected = machines.filter((machine) => ready.some((device) => canBe(device, machine)));
    advice.hidden = connected.length > 0 || isDemo || Boolean(problem);
    if (isPicked || connected.length === 0 || connected.includes(shown)) return;
    shown = connected[0];
    setOwnErg(shown.discipline.id);
    draw();
  }, signal);
  const heading = h("div", { class: "spread erg-heading" }, h("h2", null, "Choose a piece"), picker);
  return h("section", { class: "card stack erg-start", "aria-label": "Pieces" }, heading, body, advice);
}
