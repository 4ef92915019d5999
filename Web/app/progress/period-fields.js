// The two days that bound a period.

import { h } from "../lib/dom.js";
import { field } from "../lib/ui.js";

/** @typedef {import("../lib/days.js").Period} Period */

/**
 * @param {string} name Of the group, for screen readers.
 * @param {Period} period
 * @param {() => unknown} onChange
 */
export function periodFields(name, period, onChange) {
  const [from, to] = [period.from, period.to].map((value) =>
    h("input", { type: "date", value, min: "1970-01-01", max: "2069-01-01", required: true, onchange: onChange }),
  );
  return {
    element: h("div", { class: "pairs period-dates", role: "group", "aria-label": name }, field("From", from), field("To", to)),
    /** Undefined while a day is half typed. */
    read() {
      const [first, last] = [from.value, to.value].sort();
      return from.validity.valid && to.validity.valid ? { from: first, to: last } : undefined;
    },
    /** @param {Period} next */
    set(next) {
      [from.value, to.value] = [next.from, next.to];
    },
  };
}
