// Spoken cues. On iOS, a page that has just loaded may speak only once it has spoken in a tap.

import { option } from "./options.js";

let hasSpokenInTap = false;

export const wantsSpeech = () => option("speech", /** @type {boolean} */ (false));

/** Whether cues are wanted, but the browser may hold them back until the next tap. */
export const speechAwaitsTap = () => wantsSpeech() && !hasSpokenInTap;

/** @param {string} text */
export function speak(text) {
  if (wantsSpeech()) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(text));
}

/** Call it in a tap's or a key's handler. */
export function unlockSpeech() {
  if (!speechAwaitsTap()) return;
  hasSpokenInTap = true;
  speak("");
}
