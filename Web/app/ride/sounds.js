// Countdown beeps and spoken cues.

import { beep, unlockSound } from "../lib/audio.js";
import { onEvent } from "../lib/events.js";
import { preference } from "../lib/preferences.js";
import { spokenStep } from "../lib/step-words.js";
import { ringRounds } from "./rounds.js";

export const wantsBeeps = () => preference("beeps", /** @type {boolean} */ (true));
export const wantsSpeech = () => preference("speech", /** @type {boolean} */ (false));

/** @param {string} text */
export function speak(text) {
  if (wantsSpeech()) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(text));
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function playSounds(feed, signal) {
  for (const type of ["click", "keydown"]) addEventListener(type, unlockSound, { signal });
  signal.addEventListener("abort", () => window.speechSynthesis?.cancel());
  onEvent("cue", ({ id, text }) => id === feed.ride.id && speak(text), signal);
  if (feed.ride.status.heart_rate?.round) return ringRounds(feed, speak);

  let last = { index: feed.ride.status.workout?.step_index, count: NaN };
  feed.onChange(({ status }) => {
    const { workout, state } = status;
    if (!workout || state !== "riding") return;
    const now = { index: workout.step_index, count: Math.ceil(workout.step_remaining_s ?? NaN) };
    if (now.index !== last.index) {
      if (wantsBeeps()) beep(1320, 0.4);
      speak(workout.step ? spokenStep(workout.step, status.sport) : "Workout complete");
    } else if (now.count !== last.count && now.count >= 1 && now.count <= 3 && wantsBeeps()) {
      beep(880, 0.12);
    }
    last = now;
  });
}
