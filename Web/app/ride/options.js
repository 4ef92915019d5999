// The ride's options, its sources, and the list of keys.

import { sourcePickers } from "../devices/sources.js";
import { ridesBike } from "../lib/areas.js";
import { beep } from "../lib/audio.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { setOption } from "../lib/options.js";
import { silentModeToggle } from "../lib/silent-mode.js";
import { speak, wantsSpeech } from "../lib/speech.js";
import { button, field, select, table, toggle } from "../lib/ui.js";
import { saveOptions } from "../start/start.js";
import { actions, keyName } from "./controls.js";
import { wantsBeeps } from "./sounds.js";

/** @type {[name: "auto_pause" | "carry_on" | "power_match" | "spiral_release", label: string, hint: string][]} */
const switches = [
  ["auto_pause", "Pause when I stop", "Except in a rest step"],
  ["carry_on", "Carry on after the end", "Recording goes on until you finish it"],
  ["power_match", "Power match", "ERG steers a separate power meter to the target"],
  [
    "spiral_release",
    "Let go when cadence collapses",
    "The load returns once you are turning again",
  ],
];

/** @type {typeof switches} */
const strapSwitches = [
  ["auto_pause", "Pause when my strap is off", "After five minutes, except in a workout"],
  ["carry_on", "Carry on after the end", "The session goes on after its workout or rounds"],
];

/** @param {import("./feed.js").Feed} feed */
export function showOptions(feed) {
  const { id, athlete_id, status, devices } = feed.ride;
  const { options } = status;

  /** @type {(command: import("./feed.js").Command, changes: import("../start/start.js").RideOptions) => Promise<void>} */
  const change = (command, changes) =>
    feed.send(command).then(() => saveOptions(changes, athlete_id));
  const percents = [...new Set([0, 25, 50, 75, 100, 150, options.grade_scale_percent])].sort(
    (a, b) => a - b,
  );
  const hills = select(
    percents.map((percent) => [String(percent), `${percent}%`]),
    String(options.grade_scale_percent),
    (percent) =>
      change({ action: "grade_scale", percent: +percent }, { grade_scale_percent: +percent }),
  );
  // An erg takes no targets, so the last two switches mean nothing to it.
  const offered = status.erg ? switches.slice(0, 2) : status.heart_rate ? strapSwitches : switches;

  openDialog(
    "Options",
    toggle("Countdown beeps", wantsBeeps(), (isOn) => {
      setOption("beeps", isOn);
      if (isOn) beep(880, 0.12);
    }),
    silentModeToggle(),
    toggle("Spoken cues", wantsSpeech(), (isOn) => {
      setOption("speech", isOn);
      speak("Spoken cues are on");
    }),
    offered.map(([name, label, hint]) =>
      toggle(
        label,
        options[name],
        (on) => change({ action: "option", name, on }, { [name]: on }),
        hint,
      ),
    ),
    status.course &&
      field(
        "Hills on the trainer",
        hills,
        "How much of the slope you feel. Speed follows the real slope.",
      ),
    devices.length > 1 && [
      h("h3", null, "Sources"),
      sourcePickers(devices, athlete_id, id, options.sources),
    ],
    h(
      "div",
      { class: "row" },
      button("Devices", "#/devices", { icon: "bluetooth" }),
      button("Buttons", "#/buttons", { icon: "buttons" }),
      button("Keys", showKeys),
    ),
  );
}

export function showKeys() {
  const onBike = [
    ["← → ↑ ↓", "In the city, steer. Shift with + and −"],
    ["A, G, J", "In the city: auto-follow, the guide line, and another job"],
    ["C", "On a route or in the city: the rider's view or the map"],
    ["] [", "Slope, or the most power for heart rate hold"],
  ];
  const keys = [
    ["↑ ↓ or + −", ridesBike() ? "Intensity, power, resistance, gear or heart rate" : "Intensity"],
    ...(ridesBike() ? onBike : []),
    ...Object.values(actions).map((action) => [keyName(action), action.summary]),
    ["1 to 6", "Choose what a tile shows"],
    ["O", "Options"],
    ["V", "Switch to the strip view and back"],
    ["H", "Go to the start page; recording goes on"],
    ["?", "This list"],
  ];
  openDialog(
    "Keys",
    table(
      ["Key", "Does"],
      keys.map(([key, text]) => [h("kbd", null, key), text]),
    ),
  );
}
