// Gamepads and remotes that are paired with this screen.

import { api } from "../lib/api.js";
import { showError } from "../lib/toast.js";

const pollMs = 25;

/**
 * A remote is a keyboard to the browser.
 * @param {KeyboardEvent} event
 */
function keyButton({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || /^(Escape|Tab|Shift|Unidentified)$/.test(key)) return undefined;
  return `key_${key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key}`;
}

/**
 * Offers each key before the page's own keys get it. A key that is held counts once.
 * @param {(button: string) => boolean} isWanted
 * @param {(button: string) => unknown} press
 * @param {AbortSignal} signal
 */
export function followKeys(isWanted, press, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const button = keyButton(event);
    if (!button || !isWanted(button)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) press(button);
  };
  addEventListener("keydown", listener, { capture: true, signal });
}

/**
 * The buttons that are down on any gamepad. A stick counts as a button each way, and must come
 * well back before it counts again.
 * @param {Set<string>} before
 */
function heldButtons(before) {
  /** @type {Set<string>} */
  const held = new Set();
  for (const pad of navigator.getGamepads()) {
    pad?.buttons.forEach(({ pressed }, index) => pressed && held.add(`gamepad_${index}`));
    // On some gamepads, the later axes are triggers that rest at one end.
    pad?.axes.slice(0, 2).forEach((value, index) => {
      const button = `gamepad_axis_${index}_${value < 0 ? "low" : "high"}`;
      if (Math.abs(value) > (before.has(button) ? 0.3 : 0.7)) held.add(button);
    });
  }
  return held;
}

/**
 * Browsers have no event for a gamepad's button, so this looks often while one is connected.
 * @param {(button: string) => unknown} press
 * @param {AbortSignal} signal
 */
export function followGamepads(press, signal) {
  // Firefox has no gamepads on plain HTTP.
  if (!navigator.getGamepads || signal.aborted) return;
  let held = heldButtons(new Set());
  let timer = 0;
  function poll() {
    const before = held;
    held = heldButtons(before);
    for (const button of held) if (!before.has(button)) press(button);
    clearTimeout(timer);
    if ([...navigator.getGamepads()].some(Boolean)) timer = setTimeout(poll, pollMs);
  }
  poll();
  addEventListener("gamepadconnected", poll, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

/**
 * Sends this screen's presses to a ride.
 * @param {{ id: string, athlete_id: number }} ride
 * @param {boolean} hasGamepads False for a second window, which would send each press again.
 * @param {AbortSignal} signal
 */
export async function sendPresses({ id, athlete_id }, hasGamepads, signal) {
  const { actions } = await api.get("/api/buttons", { athlete_id });
  const used = new Set(actions.flatMap(({ buttons }) => buttons));
  // One at a time, so that they arrive in order.
  let sending = Promise.resolve();
  const press = (/** @type {string} */ button) => {
    const send = () => api.post("/api/rides/{id}/buttons", { button }, { id });
    if (used.has(button)) sending = sending.then(send).then(() => undefined, showError);
  };
  followKeys((button) => used.has(button) && !document.querySelector("dialog[open]"), press, signal);
  if (hasGamepads) followGamepads(press, signal);
}
