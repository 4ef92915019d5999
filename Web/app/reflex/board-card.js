// The gym's equipment, on the coach's start page: the board, its targets and the straps.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { redrawPage } from "../lib/page.js";
import { card, whileBusy } from "../lib/ui.js";
import { askForBoard, offerBoard } from "./board-choice.js";
import { askForTargets, boardSize, hasSides } from "./targets.js";

/** @param {Api.RosterGroup} group Today's. */
export async function boardCard(group) {
  const offer = await offerBoard(group.latest_class?.device);
  const { label, about, problem } = offer.board;
  const chooseBoard = async () => (await askForBoard(offer)) && redrawPage();
  const nameTargets = async () => (await askForTargets()) && redrawPage();
  const targets = hasSides() ? `${boardSize({})}, with names and sides` : "Give them sides, to see left against right";
  return card(
    "Equipment",
    h(
      "div",
      { class: "list reflex-queue" },
      row("bolt", `Board: ${label}`, problem ? "Bluetooth is not available on this computer" : about, chooseBoard),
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
