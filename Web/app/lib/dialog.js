// Modal dialogs. Each closes with Escape, with a tap outside, and when the page changes.

import { fill, h, noteFocus } from "./dom.js";
import { sentence } from "./format.js";
import { button, notice, whileBusy } from "./ui.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Shows a dialog until its `close()` is called or the user dismisses it.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const dismiss = button("Close", () => dialog.close(), {
    kind: "quiet",
    icon: "close",
    iconOnly: true,
  });
  const header = h("header", null, h("h2", null, title), dismiss);
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "stack" }, header, ...content),
  );
  const close = () => dialog.close();
  // Saving often draws the page again, and with it the button that opened the dialog.
  const restoreFocus = noteFocus(document.querySelector("main > *") ?? document.body);
  // A press that began inside, to select text, must not close it.
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (isPressedOutside = event.target === dialog));
  dialog.addEventListener(
    "click",
    (event) => isPressedOutside && event.target === dialog && close(),
  );
  addEventListener("hashchange", close);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    document.body.append(...dialog.querySelectorAll(".toasts"));
    dialog.remove();
    restoreFocus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog with fields. If `submit` throws, the dialog stays and shows why.
 * @param {string} title
 * @param {Child} fields
 * @param {() => unknown} submit
 * @param {{ label?: string, kind?: "primary" | "danger" }} options Of the button that submits.
 * @returns {Promise<boolean>} Whether it was submitted, once it has closed.
 */
export function formDialog(title, fields, submit, { label = "Save", kind = "primary" } = {}) {
  const problem = h("div");
  const accept = h("button", { class: `button ${kind}` }, label);
  const actions = h(
    "footer",
    null,
    button("Cancel", () => dialog.close()),
    accept,
  );
  const form = h("form", { class: "stack" }, fields, problem, actions);
  const dialog = openDialog(title, form);
  /** @type {HTMLElement} */ (form.querySelector("input, select, textarea") ?? accept).focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(accept, async () => {
      try {
        await submit();
        dialog.close("submitted");
      } catch (error) {
        fill(problem, notice("error", sentence(error)));
        problem.scrollIntoView({ block: "nearest" });
      }
    });
  });
  return new Promise((done) => {
    dialog.addEventListener("close", () => done(dialog.returnValue === "submitted"));
  });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label Names the deed, like `Delete`.
 * @param {"primary" | "danger"} [kind]
 */
export function confirmDialog(title, text, label, kind = "danger") {
  return formDialog(title, h("p", null, text), () => undefined, { label, kind });
}
