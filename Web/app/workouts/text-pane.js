// The editor's text, with the selected step marked and a mistake explained beside its line.

import { thresholdName } from "../lib/areas.js";
import { h, setText } from "../lib/dom.js";
import { table } from "../lib/ui.js";

/** @param {import("./draft.js").Draft} draft */
export function createTextPane(draft) {
  const input = h("textarea", {
    "aria-label": "Steps",
    "aria-describedby": "workout-problem",
    placeholder: "- 10m ramp 45-75%\n\n3x\n- 10m 90%\n- 5m 55%",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  const mark = h("div", { class: "workout-line" });
  const message = h("p", { class: "workout-problem", id: "workout-problem", role: "status" });
  const element = h("div", { class: "workout-text" }, mark, input, message);

  function followCaret() {
    if (document.activeElement !== input) return;
    const line = input.value.slice(0, input.selectionStart).split("\n").length;
    if (line !== draft.selectedLine) draft.select(line);
  }

  input.addEventListener("input", () => {
    draft.type(input.value);
    followCaret();
  });
  input.addEventListener("keyup", followCaret);
  input.addEventListener("click", followCaret);

  draft.addEventListener("change", () => {
    if (input.value !== draft.text) input.value = draft.text;
    const count = draft.text.split("\n").length;
    const problem = draft.text.trim() ? draft.problem : undefined;
    const line = problem ? problem.line : draft.selected?.line;
    input.rows = Math.max(8, count + 3);
    input.setAttribute("aria-invalid", String(Boolean(problem)));
    element.style.setProperty("--line-number", String(line ?? count));
    mark.hidden = !line;
    mark.classList.toggle("wrong", Boolean(problem));
    message.hidden = !problem;
    setText(message, problem ? `${problem.line ? `Line ${problem.line}: ` : ""}${problem.error}` : "");
  });
  return element;
}

export function syntaxGuide() {
  const examples = [
    ["- 10m 75%", `Ten minutes at 75% of ${thresholdName()}`],
    ["- 1m30s 250w 95rpm", "In watts, with a cadence"],
    ["- 8m ramp 50-80%", "A ramp"],
    ["3x", "Repeats the steps below, up to a blank line"],
    ["- Stand up 30s Z6", "A cue, and a zone"],
    ["- 20m 135bpm", "Holds a heart rate"],
    ["- 5m freeride", "No target"],
    ["- 50% press lap", "Lasts until you skip it"],
    ["- 500mtr 1:55/500m 28spm", "Rowing"],
    ["- 10m 2k+18", "18 s slower than your 2k pace"],
    ["- 2m rest", "The clock runs on if you stop"],
  ];
  return table(["Type", "For"], examples.map(([text, meaning]) => [h("code", null, text), meaning]));
}
