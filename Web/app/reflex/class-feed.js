// Follows the class that the service runs, for the coach's page and the TV alike.

import { api } from "../lib/api.js";
import { onEvent } from "../lib/events.js";

/** @typedef {import("./words.js").Session} Session */

/**
 * @typedef {object} Moment
 * @property {Session} [session] Absent while no class is open.
 * @property {number} [leftS] Counted down between the service's events.
 * @property {boolean} isFalseStart Whether that was the latest thing that the boxer did.
 */

/**
 * Calls the handler at each change, and several times a second while a clock runs.
 * @param {(now: Moment, before: Moment | undefined) => void} handler
 * @param {AbortSignal} signal
 */
export async function followClass(handler, signal) {
  /** @type {Moment | undefined} */
  let latest;
  let [endsAt, eventCount] = [0, 0];

  /** @param {Moment} now */
  function tell(now) {
    const before = latest;
    latest = now;
    handler(now, before);
  }

  /** @param {Api.DrillSessionView} view */
  function take(view) {
    const session = view.phase && /** @type {Session} */ (view);
    const [was, is] = [latest?.session, session].map((each) => each?.turns[each.turn].score);
    const isSameStep = (was?.steps ?? 0) === (is?.steps ?? 0);
    const isNew = (is?.false_starts ?? 0) > (was?.false_starts ?? 0);
    endsAt = performance.now() + 1000 * (view.left_s ?? 0);
    const isFalseStart = view.phase === "running" && isSameStep && (isNew || Boolean(latest?.isFalseStart));
    tell({ session, leftS: view.left_s, isFalseStart });
  }

  async function load() {
    const before = eventCount;
    const view = await api.get("/api/reflex/session");
    if (eventCount === before) take(view);
  }

  onEvent("reflex", (view) => {
    eventCount += 1;
    take(view);
  }, signal);
  onEvent("reconnect", load, signal);
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    else if (latest?.leftS) tell({ ...latest, leftS: Math.max(0, (endsAt - performance.now()) / 1000) });
  }, 100);
  await load();
}
