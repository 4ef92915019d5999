// A card that is one large link or button.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { whileBusy } from "../lib/ui.js";

/**
 * @param {import("../lib/icons.js").IconName} name
 * @param {string} title
 * @param {string} text
 * @param {string | (() => unknown)} action A function, or an address.
 */
export function outing(name, title, text, action) {
  const content = [icon(name), h("div", null, h("h3", null, title), h("small", null, text))];
  if (typeof action === "string") return h("a", { class: "card home-outing", href: action }, content);
  const element = h("button", { class: "card home-outing" }, content);
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/** @param {import("../lib/dom.js").Child[]} outings */
export const outingRow = (...outings) => h("div", { class: "columns even", style: { "--column": "240px" } }, ...outings);
