// The round timer's bell, and the ten-second warning before it.

import { beep, bell } from "../lib/audio.js";

/**
 * One stroke starts a round, and three end it.
 * @param {import("./feed.js").Feed} feed
 * @param {(text: string) => void} speak
 */
export function ringRounds(feed, speak) {
  let last = { index: feed.ride.status.workout?.step_index, phase: feed.ride.status.heart_rate?.round?.phase, left: NaN };
  feed.onChange(({ status: { workout, heart_rate: heart, state } }) => {
    if (!workout || !heart?.round || state !== "riding") return;
    const { phase, number } = heart.round;
    const now = { index: workout.step_index, phase, left: workout.step_remaining_s ?? NaN };
    if (now.index === last.index) {
      if (last.left > 10 && now.left <= 10 && (workout.step_elapsed_s ?? 0) > 5) beep(660, 0.15);
    } else if (phase === "round" || last.phase === "round") {
      bell(phase === "round" ? 1 : 3);
      speak(phase === "round" ? `Round ${number}` : phase === "rest" ? "Rest" : "Done");
    }
    last = now;
  });
}
