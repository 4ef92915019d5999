// The first visit: what the athlete trains, who they are, and whether there is a history to bring in.

import { api } from "../lib/api.js";
import { areaPicker, setAreas } from "../lib/areas.js";
import { currentAthlete } from "../lib/athlete.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { preference, setPreference } from "../lib/preferences.js";
import { button, field, notice, pageHeader, whileBusy } from "../lib/ui.js";
import { dropZone } from "../transfer/drop.js";

/** An hour's power, as a share of that over 2,000 m. */
const shareOfTwoK = 0.76;

/** Whether the athlete has told the app nothing yet, and done nothing in it. */
export async function isFirstVisit() {
  const { has_chosen_areas, ftp_w } = currentAthlete();
  if (has_chosen_areas !== false || ftp_w || preference("skips-welcome", false)) return false;
  const [{ activities }, { running }] = await Promise.all([api.get("/api/activities", { limit: 1 }), api.get("/api/rides")]);
  return activities.length + running.length === 0;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function renderWelcome(root, signal) {
  await loadStyle("home/home.css");
  const picker = areaPicker([]);
  const ftp = h("input", { type: "number", inputmode: "numeric", min: 20, max: 2000, placeholder: "Find it for me" });
  const twoK = h("input", { pattern: "\\s*([5-9]|1[0-9])[:.][0-5][0-9]([.,][0-9])?\\s*", title: "Minutes and seconds, like 7:45", placeholder: "Find it for me" });
  const maximum = h("input", { type: "number", inputmode: "numeric", min: 100, max: 230, placeholder: "Assume one for now" });
  /** @type {[HTMLInputElement, HTMLElement, import("../lib/areas.js").AreaId[]][]} */
  const questions = [
    [ftp, field("Your FTP, roughly (W)", ftp, "The power that you can hold for about an hour. Left empty, your history or a 25-minute test finds it."), ["cycling", "game"]],
    [twoK, field("Your time for 2,000 m, roughly", twoK, "Like 7:45. Left empty, your history or a 20-minute test finds your pace."), ["ergs"]],
    [maximum, field("Your maximum heart rate (bpm)", maximum, "The highest that you have seen lately."), ["heart_rate"]],
  ];
  const name = h("input", { maxlength: 100, autocapitalize: "words", autocomplete: "given-name", placeholder: currentAthlete().name });
  const about = step(2, "About you", h("div", { class: "columns", style: { "--column": "260px" } }, field("Your name", name), questions.map(([, element]) => element)));
  const drop = dropZone({ title: "Drop in your history", hint: "A Strava or Garmin export, or FIT, TCX and GPX files", signal });
  const history = step(3, "Is there a history to bring in?", h("small", null, "With one, the coach starts from your fitness. Without, it starts gently."), drop);

  function showQuestions() {
    const chosen = picker.value().length > 0 ? picker.value() : ["cycling"];
    for (const [input, element, areas] of questions) element.hidden = input.disabled = !areas.some((area) => chosen.includes(area));
    history.hidden = questions.every(([input]) => input.disabled);
  }

  async function save() {
    if (picker.value().length === 0) throw new Error("choose what you train");
    const at = { id: currentAthlete().id };
    const given = (/** @type {HTMLInputElement} */ input) => !input.disabled && input.value.trim();
    if (given(name)) await api.patch("/api/athletes/{id}", { name: name.value.trim() }, at);
    if (given(ftp)) await api.patch("/api/athletes/{id}", { ftp_w: ftp.valueAsNumber }, at);
    if (given(maximum)) await api.patch("/api/athletes/{id}", { max_heart_rate_bpm: maximum.valueAsNumber }, at);
    if (given(twoK)) {
      const [minutes, seconds] = twoK.value.split(/[:.,]/).map(Number);
      const watts = 2.8 * (2000 / (60 * minutes + seconds)) ** 3;
      await api.patch("/api/athletes/{id}", { sport: "rowing", ftp_w: Math.max(20, Math.round(shareOfTwoK * watts)) }, at);
    }
    await setAreas(picker.value());
    await redrawPage();
  }

  const [problem, submit] = [h("div"), h("button", { class: "button primary" }, "Get started")];
  const skip = button("Skip this", () => (setPreference("skips-welcome", true), redrawPage()), { kind: "quiet" });
  const form = h("form", { class: "stack welcome" }, step(1, "What do you train?", picker.element), h("div", { class: "columns even" }, about, history), problem, h("div", { class: "row" }, submit, skip));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(submit, () => save().catch((error) => fill(problem, notice("error", sentence(error)))));
  });
  picker.element.addEventListener("click", showQuestions);
  showQuestions();
  fill(root, pageHeader("Welcome to Watthouse"), form);
}

/**
 * @param {number} number
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} content
 */
function step(number, title, ...content) {
  return h("section", { class: "card stack" }, h("h2", { class: "row" }, h("span", { class: "badge accent" }, String(number)), title), ...content);
}
