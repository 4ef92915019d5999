// An iPhone's or an iPad's silent mode mutes the beeps, and a page cannot tell whether it is on.

import { unlockSound } from "./audio.js";
import { preference, setPreference } from "./preferences.js";
import { toast } from "./toast.js";
import { toggle } from "./ui.js";

const hasSilentMode = () => "audioSession" in navigator && navigator.maxTouchPoints > 0;

/** Says so once on each such screen. */
export function mentionSilentMode() {
  if (!hasSilentMode() || preference("knows-silent-mode", false)) return;
  setPreference("knows-silent-mode", true);
  toast("Silent mode mutes the beeps and the bell.", { action: { label: "OK", run: () => undefined } });
}

export function silentModeToggle() {
  const change = (/** @type {boolean} */ isOn) => {
    setPreference("beeps-in-silent-mode", isOn);
    unlockSound();
  };
  const isOn = preference("beeps-in-silent-mode", false);
  return hasSilentMode() && toggle("Beep in silent mode too", isOn, change, "This stops other apps' music on this screen");
}
