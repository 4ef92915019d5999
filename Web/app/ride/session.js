// What the ride screen and the strip share: following a ride, staying awake, and the ride's end.

import { sendPresses } from "../buttons/screen.js";
import { words } from "../lib/areas.js";
import { bell } from "../lib/audio.js";
import { fill, loadStyle } from "../lib/dom.js";
import { listenInBackground, onEvent } from "../lib/events.js";
import { expectFanfare } from "../lib/fanfare.js";
import { showError, toast } from "../lib/toast.js";
import { emptyState } from "../lib/ui.js";
import { keepAwake } from "../lib/wake.js";
import { interruptionButtons } from "../start/start.js";
import { watchLoad } from "./alarm.js";
import { followRide } from "./feed.js";
import { playSounds, wantsBeeps } from "./sounds.js";

/**
 * Shows a running ride, then its summary. If it is interrupted, it offers to resume.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} pageSignal
 * @param {(feed: import("./feed.js").Feed, signal: AbortSignal) => Promise<Node> | Node} build
 */
export async function showRide(root, id, pageSignal, build) {
  const running = new AbortController();
  const { signal } = running;
  pageSignal.addEventListener("abort", () => running.abort(), { signal });

  let isReading = false;
  const following = followRide(id, signal, ({ activityId, isInterrupted }) => {
    running.abort();
    if (isInterrupted) {
      const onStart = (/** @type {Api.RideChange} */ change) => {
        if (change.id !== id || !waiting.isConnected) return;
        waiting.remove();
        showRide(root, id, pageSignal, build);
      };
      const waiting = interruption(id);
      fill(root, waiting);
      return onEvent("rides", onStart, pageSignal);
    }
    if (isReading) {
      bell(1);
      return location.replace(`#/morning?ride=${id}`);
    }
    if (!activityId) toast("Nothing was saved, since the clock never started.");
    if (activityId && wantsBeeps()) expectFanfare(activityId);
    location.replace(activityId ? `#/activities/${activityId}` : "#/");
  });
  const [feed] = await Promise.all([following, loadStyle("ride/ride.css")]);
  isReading = Boolean(feed?.ride.status.heart_rate?.is_morning_reading);
  const screen = feed && (await build(feed, signal));
  if (!feed || signal.aborted) return;
  fill(root, screen);
  watchLoad(feed.ride);
  listenInBackground(signal);
  keepAwake(root, signal);
  // A popped-out strip leaves the sounds and the gamepads to the window that opened it.
  const isMain = !window.opener || !location.hash.startsWith("#/strip");
  if (isMain) playSounds(feed, signal);
  sendPresses(feed.ride, isMain, signal).catch(showError);
}

/** @param {string} id */
function interruption(id) {
  return emptyState(
    "pause",
    `This ${words().session} was interrupted`,
    "Watthouse stopped while it ran. Everything up to that moment is saved.",
    interruptionButtons(id),
  );
}
