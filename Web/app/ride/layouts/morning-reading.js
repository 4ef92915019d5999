// The layout of the morning reading: a countdown, the heart rate, and a way out.

import { api } from "../../lib/api.js";
import { h, setText } from "../../lib/dom.js";
import { formatClock, isKnown } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { button } from "../../lib/ui.js";
import { loadHeartRateStyles } from "../heart-rate-readouts.js";

const seconds = 120;

/** @type {import("../layouts.js").CreateLayout} */
export async function createLayout(feed) {
  await loadHeartRateStyles();
  const [left, value] = [h("b", { role: "timer" }), h("b")];
  const bar = h("progress", { "aria-label": "Done of the reading", max: seconds });
  const now = h("div", { class: "heart-now" }, icon("heart"), value);
  feed.onChange(({ status: { elapsed_s, heart_rate_bpm: bpm } }) => {
    setText(left, formatClock(seconds - elapsed_s));
    setText(value, String(bpm ?? ""));
    now.classList.toggle("beating", isKnown(bpm));
    bar.value = elapsed_s;
  });
  const cancel = () => {
    location.replace("#/morning");
    return api.post("/api/rides/{id}/finish", {}, { id: feed.ride.id });
  };
  return {
    className: "on-reading",
    panels: h("section", { class: "ride-panel ride-clock", "aria-label": "Time left" }, h("div", { class: "ride-big" }, left), now, bar),
    stage: button("Cancel", cancel),
    // A reading has no pause and no laps.
    key: (event) => [" ", "l"].includes(event.key.toLowerCase()),
  };
}
