// Countdown beeps and spoken cues.

import { beep, unlockSound } from "../lib/audio.js";
import { onEvent } from "../lib/events.js";
import { option } from "../lib/options.js";
import { mentionSilentMode } from "../lib/silent-mode.js";
import { speak, speechAwaitsTap } from "../lib/speech.js";
import { spokenStep } from "../lib/step-words.js";
import { toast } from "../lib/toast.js";
import { ringRounds } from "./rounds.js";

export const wantsBeeps = () => option("beeps", /** @type {boolean} */ (true));

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function playSounds(feed, signal) {
  for (const type of ["click", "keydown"]) addEventListener(type, unlockSound, { signal });
  if (speechAwaitsTap()) toast("Tap the screen to hear the cues.");
  if (wantsBeeps()) mentionSilentMode();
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
