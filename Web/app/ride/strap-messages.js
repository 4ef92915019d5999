// The message line of a ride that has nothing but a strap.

/**
 * Undefined where the usual message will do.
 * @param {import("./feed.js").Status} status
 * @returns {[tone: "loud" | "cue" | "quiet", text: string] | undefined}
 */
export function strapMessage({ state, heart_rate: heart, heart_rate_bpm: bpm, elapsed_s }) {
  if (!heart) return undefined;
  if (state === "waiting" && !heart.is_alone) return ["loud", "Only your strap is here. Wake your machine, or press Start to go without it."];
  if (state === "waiting" && heart.round) return ["loud", "Put your strap on, or press Start."];
  if (state === "waiting") return ["loud", `Put your strap on. The clock ${elapsed_s > 0 ? "carries on" : "starts"} with the first beat.`];
  if (state === "auto_paused" && heart.is_alone) return ["loud", "Paused. Put your strap on to carry on."];
  if (state === "ended") return ["loud", "Saving…"];
  if (state !== "riding") return undefined;
  if (heart.is_morning_reading) return bpm ? ["quiet", "Keep still, and breathe as usual. A bell ends it."] : ["loud", "Your strap is not heard. Wet it, and tighten it."];
  return heart.round ? ["quiet", ""] : undefined;
}
