// A board on the screen. The service lights it and judges the punches, and this page times them.

import { api } from "../lib/api.js";
import { onKey } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { showError } from "../lib/toast.js";
import { targetKeys, targetPad } from "./targets.js";

/**
 * @param {number} size
 * @param {AbortSignal} signal
 */
export function createScreenBoard(size, signal) {
  /** @type {{ flash: number, shownAt: number } | undefined} */
  let lit;

  /** @param {Api.ScreenLight} light */
  function show({ flash, target, decoy }) {
    [...pad.children].forEach((each, index) => each.classList.toggle("lit", index === target || index === decoy));
    const shown = flash === undefined ? undefined : { flash, shownAt: performance.now() };
    lit = shown;
    if (shown) requestAnimationFrame(() => (shown.shownAt = performance.now()));
  }

  /**
   * @param {number} target
   * @param {Event} event
   */
  function punch(target, event) {
    const reaction = lit && Math.min(Math.max(Math.round(event.timeStamp - lit.shownAt), 0), 60000);
    api.post("/api/reflex/session/punches", { flash: lit?.flash, target, reaction_ms: reaction }).catch(showError);
  }

  const pad = targetPad(size, (target) => ({
    tabindex: -1,
    onpointerdown: (/** @type {Event} */ event) => punch(target, event),
  }));
  pad.classList.add("board");
  onEvent("reflex_light", show, signal);
  onKey((event) => {
    const target = targetKeys.slice(0, size).indexOf(event.key);
    if (target >= 0 && !event.repeat) punch(target, event);
    return target >= 0;
  }, signal);
  return pad;
}
