// The controls and blocks that pages are made of. Their looks are in styles/.

import { h } from "./dom.js";
import { isKnown } from "./format.js";
import { icon } from "./icons.js";
import { showError } from "./toast.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./icons.js").IconName} IconName */

/**
 * @typedef {object} ButtonOptions
 * @property {"primary" | "danger" | "quiet"} [kind]
 * @property {IconName} [icon]
 * @property {boolean} [iconOnly] The label is then for screen readers and the tooltip.
 * @property {boolean} [disabled]
 * @property {boolean} [download] For a link to a file.
 */

/**
 * A button, or a link that looks like one. While an action runs, further presses do nothing; if it
 * throws, the user is told why.
 * @param {string} label
 * @param {string | (() => unknown)} action A function, or an address.
 * @param {ButtonOptions} options
 * @returns {HTMLElement}
 */
export function button(label, action, { kind, icon: name, iconOnly, disabled, download } = {}) {
  const attributes = {
    class: ["button", kind, iconOnly && "icon-only"].filter(Boolean).join(" "),
    ...(iconOnly ? { "aria-label": label, title: label } : {}),
  };
  const content = [name && icon(name), !iconOnly && h("span", null, label)];
  if (typeof action === "string") return h("a", { ...attributes, href: action, download }, content);
  const element = h("button", { ...attributes, type: "button", disabled }, content);
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/**
 * Runs an action unless the element is busy with one, and shows its error.
 * @param {HTMLElement} element
 * @param {() => unknown} action
 */
export async function whileBusy(element, action) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  await attempt(action);
  element.removeAttribute("aria-busy");
}

/** @param {() => unknown} action */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    showError(error);
  }
}

/**
 * @param {string} title
 * @param {Child[]} actions
 */
export function pageHeader(title, ...actions) {
  return h(
    "header",
    { class: "page-header" },
    h("h1", null, title),
    h("div", { class: "row" }, ...actions),
  );
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return h("section", { class: "card stack" }, h("h2", null, title), ...content);
}

/**
 * A card with controls beside its title.
 * @param {string} title
 * @param {Child} controls
 * @param {Child[]} content
 */
export function cardWithControls(title, controls, ...content) {
  const heading = h("div", { class: "spread card-heading" }, h("h2", null, title), controls);
  return h("section", { class: "card stack" }, heading, ...content);
}

/**
 * A labelled input, select or text area.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const labelled = h("label", null, h("span", null, label), control);
  return h("div", { class: "field" }, labelled, hint && h("small", null, hint));
}

/**
 * A labelled number in the athlete's units. Its value is given and read in the API's.
 * @param {string} label
 * @param {number | undefined} value
 * @param {{ factor?: number, min?: number, required?: boolean, hint?: string }} options
 */
export function numberField(label, value, { factor = 1, min = 0, required, hint } = {}) {
  const shown = isKnown(value) ? String(Number((value * factor).toFixed(2))) : "";
  const input = h("input", { type: "number", inputmode: "decimal", step: "any", min, required, value: shown });
  return {
    input,
    element: field(label, input, hint),
    isChanged: () => input.value !== shown,
    read: () => (input.value ? Number((input.valueAsNumber / factor).toFixed(3)) : undefined),
  };
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string | undefined} value
 * @param {(value: string) => unknown} [onChange]
 */
export function select(choices, value, onChange) {
  const options = choices.map(([key, label]) => h("option", { value: key }, label));
  const element = h("select", { value }, options);
  element.addEventListener("change", () => attempt(() => onChange?.(element.value)));
  return element;
}

/**
 * A select that has no visible label.
 * @param {string} label For screen readers.
 * @param {Parameters<typeof select>} rest
 */
export function bareSelect(label, ...rest) {
  const element = select(...rest);
  element.setAttribute("aria-label", label);
  return element;
}

/**
 * A switch. If `onChange` throws, the switch goes back and the user is told why. If it returns
 * false, the switch just goes back.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {string} [hint]
 */
export function toggle(label, checked, onChange, hint) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", async () => {
    const wanted = input.checked;
    try {
      if ((await onChange(wanted)) === false) Object.assign(input, { checked: !wanted });
    } catch (error) {
      Object.assign(input, { checked: !wanted });
      showError(error);
    }
  });
  return h(
    "label",
    { class: "toggle" },
    h("span", null, label, hint && h("small", null, hint)),
    input,
  );
}

/**
 * A row of buttons of which one is chosen.
 * @param {string} label For screen readers.
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function segmented(label, choices, value, onChange) {
  const buttons = choices.map(([key, text]) => {
    const option = h("button", { type: "button", value: key, "aria-pressed": key === value }, text);
    option.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === option));
      whileBusy(option, () => onChange(key));
    });
    return option;
  });
  return h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
}

/**
 * A figure with its name. Put several in a `div.stats`.
 * @param {string} label
 * @param {string} value Units, as in `250 W` or `1 h 5 min`, are set smaller.
 * @param {Child} [note] Stands under the figure.
 */
export function stat(label, value, note) {
  const isMeasure = /^([-+−±\d.:,]+ (?:[^\d\s]+|\/\d+m) ?)+$/.test(value);
  const parts = isMeasure ? value.split(/( [^\d\s]\S* ?)/) : [value];
  const figure = h("b", null, parts.map((part, index) => (index % 2 ? h("small", null, part) : part)));
  return h("div", { class: "stat" }, h("span", null, label), figure, note && h("small", null, note));
}

/** @typedef {[label: string, value: number | undefined, format: (value: number) => string, note?: Child]} Figure */

/**
 * The figures that are known.
 * @param {Figure[]} figures
 * @param {"large" | "explained"} [kind]
 */
export function knownStats(figures, kind) {
  const known = figures.map(([label, value, format, note]) => isKnown(value) && stat(label, format(value), note));
  return h("div", { class: `stats ${kind ?? ""}` }, known);
}

/**
 * What stands where there is nothing yet. Its text and actions say what to do next.
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {Child[]} actions
 */
export function emptyState(name, title, text, ...actions) {
  const row = h("div", { class: "row" }, ...actions);
  return h("div", { class: "empty" }, icon(name), h("h2", null, title), h("p", null, text), row);
}

/**
 * A message that stays.
 * @param {"info" | "warning" | "error"} kind
 * @param {Child} text
 * @param {Child[]} actions
 */
export function notice(kind, text, ...actions) {
  const attributes = { class: `notice ${kind}`, role: kind === "info" ? "status" : "alert" };
  return h(
    "div",
    attributes,
    icon(kind === "info" ? "info" : "warning"),
    h("p", null, text),
    ...actions,
  );
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = h(
    "tr",
    null,
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h(
    "div",
    { class: "table" },
    h("table", null, h("thead", null, head), h("tbody", null, body)),
  );
}
