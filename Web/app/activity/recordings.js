// Several recordings of one ride: which of them counts, and the choice of another.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { formatDuration, formatNumber, isKnown } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { toast } from "../lib/toast.js";
import { button, card, notice } from "../lib/ui.js";
import { activityTitle, recordingContents, recordingSource } from "./words.js";

/** @typedef {Api.ActivityDetails} Activity */

/** @param {string} id */
async function choose(id) {
  await api.post("/api/activities/{id}/choose", {}, { id });
  toast("This recording now counts.");
  if (location.hash === `#/activities/${id}`) await redrawPage();
  else location.assign(`#/activities/${id}`);
}

/**
 * @param {string} id
 * @param {boolean} separate
 */
const setSeparate = (id, separate) => api.patch("/api/activities/{id}", { separate }, { id }).then(redrawPage);

/** @param {Activity} activity */
export function duplicateNotice({ id, duplicate_of: other }) {
  const text = "This is a second recording. The other one counts in your totals and fitness.";
  return other && notice("info", text, button("Open that one", `#/activities/${other}`), button("Count this one", () => choose(id)));
}

/** @param {Activity} activity */
export function recordingsCard(activity) {
  const { id, recordings, separate } = activity;
  if (separate && activity.origin !== "typed") {
    const text = "You marked this as an activity of its own, so it counts beside any other at the same time.";
    return notice("info", text, button("Undo", () => setSeparate(id, false)));
  }
  if (recordings.length === 0) return false;
  const rows = [activity, ...recordings].map((each) => {
    const facts = [
      formatDuration(each.moving_s),
      each.average_power_w && formatNumber(each.average_power_w, 0, "W"),
      isKnown(each.load) && `load ${formatNumber(each.load)}`,
      `with ${recordingContents(each)}`,
    ];
    const words = h(
      "div",
      null,
      h("b", null, activityTitle(each), each.id === id && h("small", null, " on this page")),
      h("small", null, recordingSource(each)),
      h("small", null, facts.filter(Boolean).join(" · ")),
    );
    const actions = [
      each.id !== id && button("Open", `#/activities/${each.id}`, { kind: "quiet" }),
      each.duplicate_of ? button("Count this one", () => choose(each.id)) : h("span", { class: "badge good" }, "Counts"),
    ];
    return h("li", null, words, h("div", { class: "row" }, actions));
  });
  return card(
    recordings.length === 1 ? "Recorded twice" : `Recorded ${recordings.length + 1} times`,
    h("p", { class: "muted" }, "These overlap in time, so only one counts. That is the fullest, unless you choose another."),
    h("ul", { class: "list recordings" }, rows),
    h("div", { class: "row" }, button("They are not the same activity", () => setSeparate(id, true))),
  );
}
