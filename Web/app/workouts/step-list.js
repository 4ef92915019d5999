// A workout's steps in words and watts, with repeats folded.

import { thresholdName } from "../lib/areas.js";
import { h } from "../lib/dom.js";
import { isKnown } from "../lib/format.js";
import { formatRange, inBeats, inPace, inWatts, stepCadence, stepLength, stepTarget } from "../lib/step-words.js";
import { foldRepeats, layOutSteps } from "../lib/steps.js";
import { powerZone, stepZoneName } from "../lib/zones.js";

/**
 * @param {Api.WorkoutDetails} workout
 * @param {number} [thresholdBpm]
 */
export function stepList({ steps, profile, ftp_w: ftpW, sport }, thresholdBpm) {
  const isPaced = sport === "rowing";

  /** @param {Api.WorkoutStep} step */
  function row(step) {
    const [{ start, end, hasTarget }] = layOutSteps([profile[steps.indexOf(step)]], ftpW);
    const zone = hasTarget ? powerZone((start + end) / 2) : undefined;
    const own = inBeats(inWatts(step, ftpW), thresholdBpm);
    const target = stepTarget(isPaced ? inPace(own) : own) ?? (step.role === "rest" ? "Rest" : "Your own pace");
    const isByHeartRate = isKnown(own.start_bpm ?? step.start_threshold_heart_rate_fraction ?? step.start_max_heart_rate_fraction);
    const details = [
      start === end && zone && !isByHeartRate && stepZoneName(start),
      own.start_bpm !== step.start_bpm && stepTarget(step),
      !isPaced && isKnown(step.start_fraction) && `${formatRange(start * 100, end * 100, " → ")}% of ${thresholdName()}`,
      stepCadence(step, sport),
      ...(step.cues ?? []).map((cue) => `“${cue.text}”`),
    ];
    return h(
      "li",
      { class: "workout-step", style: { "--zone": `var(${zone?.color ?? "--line-strong"})` } },
      h("b", null, stepLength(step)),
      h("div", null, h("b", null, target), " ", h("small", null, details.filter(Boolean).join(" · "))),
    );
  }

  // A ramp test has far more stages than anyone rides.
  const stages = steps.filter((step) => step.role === "ramp_test");
  const groups = foldRepeats(steps.filter((step) => !stages.includes(step, 3)));
  const rows = groups.map(({ count, items }) =>
    count > 1
      ? h("li", { class: "workout-repeat" }, h("b", null, `${count} ×`), h("ol", null, items.map(row)))
      : row(items[0]),
  );
  if (stages.length > 3) {
    const last = groups.findIndex(({ items }) => items.includes(stages[2]));
    rows.splice(last + 1, 0, h("li", { class: "muted" }, "And so on, until you can no longer hold it."));
  }
  return h("ol", { class: "workout-steps", "aria-label": "Steps" }, rows);
}
