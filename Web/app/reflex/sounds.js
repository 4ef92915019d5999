// The countdown, the bell, and a sound for each punch.

import { beep, unlockSound } from "../lib/audio.js";
import { fill, h } from "../lib/dom.js";
import { preference, setPreference } from "../lib/preferences.js";
import { mentionSilentMode } from "../lib/silent-mode.js";
import { button } from "../lib/ui.js";
import { soundBetween } from "./sound-choice.js";

/** @typedef {import("./class-feed.js").Moment} Moment */

const sounds = {
  count: () => beep(660, 0.1),
  hit: () => beep(1320, 0.03),
  fault: () => beep(160, 0.15),
  // The higher partials of a bell die away first.
  bell: () => [[740, 0.7], [1776, 0.35], [2960, 0.12]].forEach(([hertz, seconds]) => beep(hertz, seconds)),
  best: () => [523, 659, 784, 1047].forEach((hertz, index) => setTimeout(() => beep(hertz, 0.16), 140 * index)),
};

/**
 * A switch for this screen's sounds, and what plays them.
 * @param {AbortSignal} signal
 */
export function createSounds(signal) {
  // A browser stays silent until its first tap or key, which a TV may not have had.
  let isOn = preference("reflex_sound", true) && Boolean(Reflect.get(navigator, "userActivation")?.hasBeenActive);
  const control = h("div", { class: "row" });
  function draw() {
    if (isOn) unlockSound();
    if (isOn) mentionSilentMode();
    fill(control, button(isOn ? "Mute" : "Sound on", change));
  }
  function change() {
    isOn = !isOn;
    setPreference("reflex_sound", isOn);
    draw();
  }
  addEventListener("pointerup", () => isOn && unlockSound(), { signal });
  draw();
  /** @type {(now: Moment, before: Moment | undefined) => void} */
  const play = (now, before) => {
    const name = soundBetween(now, before);
    if (isOn && name) sounds[name]();
  };
  return { control, play };
}
