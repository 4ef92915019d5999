// Short messages that go away by themselves.

import { h } from "./dom.js";
import { sentence } from "./format.js";

const tray = h("div", { class: "toasts", "aria-live": "polite" });
document.body.append(tray);
// An error is about the page that it came on.
addEventListener("hashchange", () => tray.querySelectorAll(".error").forEach((note) => note.remove()));

/**
 * @param {string} message
 * @param {{ kind?: "info" | "error", action?: { label: string, run: () => unknown } }} options
 */
export function toast(message, { kind = "info", action } = {}) {
  const note = h(
    "div",
    {
      class: `toast ${kind}`,
      role: kind === "error" ? "alert" : "status",
      onclick: () => note.remove(),
    },
    h("span", null, message),
    action && h("button", { class: "button", onclick: action.run }, action.label),
  );
  [...tray.children].find((other) => other.textContent === note.textContent)?.remove();
  // An open dialog covers all else, so the message goes inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(tray);
  tray.append(note);
  setTimeout(() => note.remove(), kind === "error" || action ? 9000 : 3500);
}

/** @param {unknown} error */
export function showError(error) {
  toast(sentence(error), { kind: "error" });
}
