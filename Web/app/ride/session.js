// What the ride screen and the strip share: following a ride, staying awake, and the ride's end.

import { api } from "../lib/api.js";
import { refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { listenInBackground, onEvent } from "../lib/events.js";
import { preference, setPreference } from "../lib/preferences.js";
import { toast } from "../lib/toast.js";
import { button, emptyState } from "../lib/ui.js";
import { followRide } from "./feed.js";
import { playSounds } from "./sounds.js";
import { resumeRide } from "./start.js";
import { keepAwake } from "./wake.js";

/** @typedef {import("./feed.js").Ride} Ride */

/**
 * Shows a running ride, then its summary. If the service was restarted, it offers to resume.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} pageSignal
 * @param {(feed: import("./feed.js").Feed, signal: AbortSignal) => Promise<Node> | Node} build
 */
export async function showRide(root, id, pageSignal, build) {
  const running = new AbortController();
  const { signal } = running;
  pageSignal.addEventListener("abort", () => running.abort(), { signal });
  /** @type {Promise<unknown> | undefined} */
  let ftpOffer;

  const following = followRide(id, signal, async ({ activityId, isInterrupted }, last) => {
    running.abort();
    if (isInterrupted) {
      const onStart = (/** @type {any} */ change) => {
        if (change.id !== id || !waiting.isConnected) return;
        waiting.remove();
        showRide(root, id, pageSignal, build);
      };
      const waiting = interruption(id);
      fill(root, waiting);
      return onEvent("rides", onStart, pageSignal);
    }
    await (ftpOffer ?? (last && offerFtp(last)));
    if (!activityId) toast("Nothing was saved, since the pedals never turned.");
    if (!pageSignal.aborted) location.replace(activityId ? `#/activities/${activityId}` : "#/");
  });
  const [feed] = await Promise.all([following, loadStyle("ride/ride.css")]);
  const screen = feed && (await build(feed, signal));
  if (!feed || signal.aborted) return;
  fill(root, screen);
  listenInBackground(signal);
  keepAwake(root, signal);
  // A popped-out strip leaves the sounds to the window that opened it.
  if (!window.opener || !location.hash.startsWith("#/strip")) playSounds(feed, signal);
  feed.onChange((ride) => (ftpOffer = ftpOffer ?? offerFtp(ride)));
}

/** @param {string} id */
function interruption(id) {
  return emptyState(
    "pause",
    "This ride was interrupted",
    "Watthouse stopped while it ran. Everything up to that moment is saved.",
    button("Resume", () => resumeRide(id), { kind: "primary", icon: "play" }),
    button("Finish and save", () =>
      api.post(`/api/rides/${id}/finish`).then(() => location.replace(`#/activities/${id}`)),
    ),
  );
}

/**
 * Offers a finished ramp test's result, once.
 * @param {Ride} ride
 */
function offerFtp({ id, athlete_id, status }) {
  const { finished, ftp_w, best_minute_w } = status.ramp_test ?? {};
  if (!finished || !ftp_w || preference("ftp-offered", "") === id) return undefined;
  setPreference("ftp-offered", id);
  const text = `Your best minute was ${best_minute_w} W. This ride used an FTP of ${status.ftp_w} W.`;
  const save = async () => {
    await api.patch(`/api/athletes/${athlete_id}`, { ftp_w, sport: status.sport });
    await refreshAthletes();
  };
  return formDialog(`Your new FTP is ${ftp_w} W`, h("p", null, text), save, {
    label: `Use ${ftp_w} W`,
  });
}
