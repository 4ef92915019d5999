// The gym's equipment, on the coach's start page: the board, its targets and the straps.

import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { redrawPage } from "../lib/page.js";
import { card, whileBusy } from "../lib/ui.js";
import { askToStart, offeredBoard } from "./start.js";
import { askForTargets, boardSize, hasSides } from "./targets.js";

/**
 * @param {Api.ReflexBoards} boards
 * @param {Api.RosterGroup} group Today's.
 */
export function boardCard(boards, group) {
  const { key, label, name } = offeredBoard(boards, group.latest_class?.device);
  /** @type {Record<string, string>} */
  const about = {
    gpio: `${counted(boards.gpio_target_count ?? 0, "target")} on this machine's pins`,
    nearest: `${name || "The nearest"} is looked for at each turn`,
    screen: "Touch the target that lights",
  };
  const nameTargets = async () => (await askForTargets()) && redrawPage();
  const targets = hasSides() ? `${boardSize({})}, with names and sides` : "Give them sides, to see left against right";
  return card(
    "Equipment",
    h(
      "div",
      { class: "list reflex-queue" },
      row("bolt", `Board: ${label}`, about[key] ?? "A simulated boxer punches", () => askToStart({ group })),
      row("target", "Targets", targets, nameTargets),
      row("heart", "Straps and devices", "A boxer's own strap is under Boxers, Edit", () => location.assign("#/devices")),
    ),
  );
}

/**
 * @param {import("../lib/icons.js").IconName} name
 * @param {string} title
 * @param {string} text
 * @param {() => unknown} action
 */
function row(name, title, text, action) {
  const element = h("button", null, icon(name), h("span", { class: "grow" }, h("b", null, title), h("small", null, text)), icon("next"));
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}
