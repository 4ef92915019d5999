// The picture behind everything: the rider's view with the map in a corner, or the map alone.

import { h } from "../lib/dom.js";
import { preference, setPreference } from "../lib/preferences.js";
import { toast } from "../lib/toast.js";
import { createScene } from "../scene/scene.js";

/**
 * @param {string} name Of the route or the city.
 * @param {HTMLElement} map
 * @param {Parameters<createScene>[0]} source
 * @param {Parameters<createScene>[1]} momentAt
 * @param {AbortSignal} signal
 */
export function createPicture(name, map, source, momentAt, signal) {
  const element = h("div", { class: "course-picture" });
  const corner = h("button", { type: "button", class: "course-panel course-corner", onclick: swap });
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {boolean} wantsScene */
  function show(wantsScene) {
    life.abort();
    life = new AbortController();
    const options = { label: `The rider's view of ${name}`, onFailure: () => show(false), signal: life.signal };
    const scene = wantsScene && !signal.aborted ? createScene(source, momentAt, options) : undefined;
    element.replaceChildren(scene ?? map);
    corner.replaceChildren(scene ? map : "Rider's view");
    corner.title = scene ? "Show the map alone (C)" : "Show the rider's view (C)";
    corner.ariaLabel = scene ? "Map view" : null;
    corner.hidden = wantsScene && !scene;
    return Boolean(scene);
  }

  function swap() {
    const wantsScene = element.contains(map);
    setPreference("course-view", wantsScene ? "rider" : "map");
    if (show(wantsScene) !== wantsScene) toast("WebGL 2 does not work in this browser, so it shows the map.");
  }

  show(preference("course-view", /** @type {string} */ ("rider")) === "rider");
  return { element, corner, swap };
}
