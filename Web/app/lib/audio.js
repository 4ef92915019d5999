// The page's one audio context. Browsers start it only from a tap or a key.

/** @type {AudioContext | undefined} */
let context;

/** Call it in a tap's or a key's handler. */
export function unlockSound() {
  // On iOS, this mixes with the rider's music rather than stopping it.
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = "ambient";
  context = context ?? new AudioContext();
  context.resume();
  return context;
}

/**
 * @param {number} hertz
 * @param {number} seconds
 */
export function beep(hertz, seconds) {
  if (context?.state !== "running") return;
  const now = context.currentTime;
  const tone = new OscillatorNode(context, { frequency: hertz });
  const level = new GainNode(context, { gain: 0 });
  level.gain.setTargetAtTime(0.3, now, 0.005);
  level.gain.setTargetAtTime(0, now + seconds, 0.02);
  tone.connect(level).connect(context.destination);
  tone.start(now);
  tone.stop(now + seconds + 0.2);
}
