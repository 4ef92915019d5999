// Names over the view. They are page text, so they stay sharp when the picture is drawn coarsely.

import { h } from "../lib/dom.js";

/** @typedef {{ text: string, kind: string, place: import("./mesh.js").Place, reach: number }} Label It is shown within `reach` metres. */

const mostLabels = 7;
/** On the smallest screens, the panels at the top reach down this many pixels. */
const panelPixels = 100;

/**
 * The labels that are in the picture and cover neither each other nor the rider. Earlier ones win.
 * @param {Label[]} labels
 * @param {import("./chase.js").Eye} eye
 * @param {number} width
 * @param {number} height
 */
export function placeLabels(labels, eye, width, height) {
  const letter = Math.max(13, Math.min(width, height) * 0.024);
  /** @type {{ label: Label, x: number, y: number, half: number }[]} */
  const placed = [];
  for (const label of labels) {
    const seen = eye.project(label.place);
    const [x, y, half] = [seen.x * width, seen.y * height, (Math.min(label.text.length, 26) * 0.31 + 1) * letter];
    const isOnRider = seen.y > 0.56 && Math.abs(x - width / 2) < half + height * 0.04;
    const isUnderPanels = seen.y < 0.22 || y < panelPixels + letter * 1.5;
    const isInside = seen.depth > 4 && seen.depth < label.reach && x > half && x < width - half && seen.y < 0.75 && !isOnRider && !isUnderPanels;
    const isClear = placed.every((other) => other.label.text !== label.text && (Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > letter * 2));
    if (isInside && isClear && placed.length < mostLabels) placed.push({ label, x, y, half });
  }
  return placed;
}

export function labelLayer() {
  const element = h("div", { class: "scene-labels", "aria-hidden": true });
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  return {
    element,
    /** @param {ReturnType<placeLabels>} placed */
    show(placed) {
      const before = shown;
      shown = new Map();
      for (const { label, x, y } of placed) {
        const key = `${label.kind} ${label.text}`;
        const tag = before.get(key) ?? element.appendChild(h("span", { class: "truncate", "data-kind": label.kind }, label.text));
        tag.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -100%)`;
        shown.set(key, tag);
        before.delete(key);
      }
      for (const tag of before.values()) tag.remove();
    },
  };
}
