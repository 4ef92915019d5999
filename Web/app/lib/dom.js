// Builds elements. A string is always text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Style | Function>} Attributes */
/** @typedef {Record<string, string | undefined>} Style */

/**
 * An element, as in `h("a", { class: "button", href, onclick }, "Ride")`.
 *
 * `onNAME` adds a listener, `style` is an object of CSS properties (the page's policy forbids the
 * attribute), `value` and `checked` are properties, and the rest are attributes. Attributes and
 * children that are false, null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  // Children come first, since a select's value needs its options.
  const element = fill(document.createElement(tag), ...children);
  const { value, checked, style, ...rest } = attributes ?? {};
  for (const [name, setting] of Object.entries(rest)) {
    if (setting === undefined || setting === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (setting));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(setting));
    else if (setting !== false) element.setAttribute(name, setting === true ? "" : String(setting));
  }
  for (const [name, setting] of Object.entries(/** @type {Style} */ (style ?? {}))) {
    element.style.setProperty(name.replace(/[A-Z]/g, "-$&").toLowerCase(), setting ?? null);
  }
  if (value !== undefined && value !== null) Object.assign(element, { value });
  if (checked !== undefined) Object.assign(element, { checked });
  return element;
}

/**
 * An element of a drawing.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {SVGElement[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, setting] of Object.entries(attributes)) element.setAttribute(name, setting);
  return fill(element, children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 * @returns {Parent}
 */
export function fill(parent, ...children) {
  const nodes = children.flat(3).filter((child) => child || child === 0);
  parent.replaceChildren(...nodes.map((node) => (node instanceof Node ? node : String(node))));
  return parent;
}

/**
 * Sets an element's text if it differs, so that screen readers and selections are left alone.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/**
 * Loads an area's style sheet, once. Await it before drawing.
 * @param {string} path Like `history/history.css`.
 */
export function loadStyle(path) {
  if (!styleSheets.has(path)) {
    const loading = new Promise((done) => {
      document.head.append(
        h("link", { rel: "stylesheet", href: path, onload: done, onerror: done }),
      );
    });
    styleSheets.set(path, loading);
  }
  return styleSheets.get(path);
}

/**
 * Handles keys until the signal aborts, except while the user types or a dialog is open.
 * @param {(event: KeyboardEvent) => boolean | void} handler Returns true if it used the key.
 * @param {AbortSignal} signal
 */
export function onKey(handler, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {Element} */ (event.target);
    // A dialog that has just closed keeps the focus until the next frame.
    const isTyping = target.closest("input, textarea, select") && !target.closest("dialog");
    if (isTyping || document.querySelector("dialog[open]")) return;
    if (handler(event)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if the facts differ from last time. Drawing a live view afresh on every
 * event would swallow taps and lose the keyboard's place.
 * @param {Element} parent
 * @param {unknown} facts All that the content depends on, as something that JSON can hold.
 * @param {() => Child} build
 */
export function fillOnChange(parent, facts, build) {
  const signature = JSON.stringify([facts]);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  const restoreFocus = noteFocus(parent);
  fill(parent, build());
  restoreFocus();
}

/**
 * Notes which of an element's controls has the keyboard. If that control has gone by the time the
 * returned function is called, the one now in its place takes over.
 * @param {Element} parent
 */
export function noteFocus(parent) {
  const controls = () => [...parent.querySelectorAll("a, button, input, select")];
  const before = document.activeElement;
  const place = controls().findIndex((control) => control === before);
  return () => {
    if (before?.isConnected) return;
    /** @type {HTMLElement | undefined} */ (controls()[place])?.focus({ preventScroll: true });
  };
}
