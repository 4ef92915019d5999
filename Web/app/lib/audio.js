// The page's one audio context. Browsers start it only from a tap or a key.

import { preference } from "./preferences.js";

/** @type {AudioContext | undefined} */
let context;

/** Call it in a tap's or a key's handler. */
export function unlockSound() {
  // On iOS, `ambient` mixes with the rider's music but obeys silent mode, and `playback` does neither.
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = preference("beeps-in-silent-mode", false) ? "playback" : "ambient";
  context = context ?? new AudioContext();
  context.resume();
  return context;
}

/**
 * @param {number} hertz
 * @param {number} seconds
 * @param {{ delay?: number, pan?: number, shape?: OscillatorType }} options `delay` is in seconds, and `pan` from -1 (left) to 1.
 */
export function beep(hertz, seconds, { delay = 0, pan = 0, shape = "sine" } = {}) {
  if (context?.state !== "running") return;
  const now = context.currentTime + delay;
  const tone = new OscillatorNode(context, { frequency: hertz, type: shape });
  const level = new GainNode(context, { gain: 0 });
  level.gain.setTargetAtTime(0.3, now, 0.005);
  level.gain.setTargetAtTime(0, now + seconds, 0.02);
  tone.connect(level).connect(new StereoPannerNode(context, { pan })).connect(context.destination);
  tone.start(now);
  tone.stop(now + seconds + 0.2);
}

/** The pitches of a struck bell, each with its loudness and the seconds that it rings for. */
const partials = [[740, 0.35, 0.5], [1490, 0.2, 0.35], [2050, 0.15, 0.25], [3980, 0.08, 0.1]];

/** @param {number} strokes */
export function bell(strokes) {
  if (context?.state !== "running") return;
  for (let stroke = 0; stroke < strokes; stroke += 1) {
    const at = context.currentTime + 0.3 * stroke;
    for (const [frequency, gain, seconds] of partials) {
      const [tone, level] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain })];
      level.gain.setTargetAtTime(0, at, seconds);
      tone.connect(level).connect(context.destination);
      tone.start(at);
      tone.stop(at + 6 * seconds);
    }
  }
}
