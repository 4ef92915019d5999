// The erg's two large panels: the pace with the rate, and what is left to do.

import { h, setText } from "../../lib/dom.js";
import { formatNumber, isKnown } from "../../lib/format.js";
import { formatRange } from "../../lib/step-words.js";
import { createGauge, verdicts } from "../readouts.js";
import { paceFace, progressFace } from "./faces.js";

/** @typedef {import("../feed.js").Feed} Feed */

/** @param {Feed} feed */
export function paceReadout(feed) {
  const [caption, detail, value, rate, rateLabel] = [h("span"), h("span"), h("b"), h("b"), h("span")];
  const verdict = h("span", { class: "ride-verdict" });
  const side = h("div", { class: "ride-target erg-rate" }, rate, rateLabel);
  const gauge = createGauge();
  const element = h(
    "section",
    { class: "ride-panel ride-power erg-pace", "aria-label": "Pace" },
    h("div", { class: "ride-caption" }, caption, verdict, detail),
    h("div", { class: "ride-big" }, h("div", { class: "ride-value" }, value), side),
    gauge.element,
  );
  feed.onChange(({ status }) => {
    const { erg, discipline, target, state } = status;
    if (!erg || state === "ended") return;
    const face = paceFace(erg, discipline);
    const effort = (state === "riding" && !erg.resting && isKnown(erg.target_pace_s) && target?.effort) || "";
    const { cadence_low_rpm: low, cadence_high_rpm: high } = target ?? {};
    setText(caption, face.caption);
    setText(detail, face.detail);
    setText(value, face.value);
    setText(verdict, verdicts[effort] ?? "");
    setText(rate, formatNumber(status.stroke_rate_spm ?? status.cadence_rpm));
    setText(rateLabel, isKnown(low) ? `of ${formatRange(low, high, "–")}` : discipline.rate_unit);
    value.classList.toggle("long", face.value.length > 4);
    side.hidden = erg.resting;
    element.classList.toggle("resting", erg.resting);
    element.dataset.effort = effort;
    gauge.show(effort ? 3 * ((erg.target_pace_s ?? NaN) / (erg.pace_s ?? NaN) - 1) : NaN);
  });
  return element;
}

/** @param {Feed} feed */
export function progressReadout(feed) {
  const [caption, detail, value, unit] = [h("span"), h("span", { class: "truncate" }), h("b", { role: "timer" }), h("small")];
  const bar = h("progress", { "aria-label": "Done" });
  const element = h(
    "section",
    { class: "ride-panel ride-clock erg-progress", "aria-label": "Progress" },
    h("div", { class: "ride-caption" }, caption, detail),
    h("div", { class: "ride-big" }, h("span", null, value, unit)),
    bar,
  );
  /** @type {Api.ErgStatus["goal"]} */
  let goal;
  feed.onChange(({ status: { erg, state } }) => {
    if (!erg || state === "ended") return;
    if (!erg.resting) goal = erg.goal;
    const face = progressFace(erg, goal);
    setText(caption, face.caption);
    setText(detail, face.detail);
    setText(value, face.value);
    setText(unit, face.unit);
    value.classList.toggle("long", face.value.length + face.unit.length > 5);
    bar.classList.toggle("idle", !isKnown(face.done));
    bar.value = face.done || 0;
  });
  return element;
}
