// The card that connects the current athlete to intervals.icu and shows the upload queue.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatNumber, sentence } from "../lib/format.js";
import { button, card, field, notice, stat, whileBusy } from "../lib/ui.js";

/**
 * @typedef {object} Connection What the routes under `/api/intervals` answer.
 * @property {boolean} connected
 * @property {string} [name]
 * @property {boolean} [needs_key]
 * @property {number} [waiting]
 * @property {number} [sent]
 * @property {{ id: string, name?: string, error: string }[]} [refused]
 * @property {string} [problem]
 */

/** @param {AbortSignal} signal */
export async function intervalsCard(signal) {
  const body = h("div", { class: "stack" });
  /** @param {Connection} state */
  const show = (state) => void fill(body, state.connected ? connected(state, show) : invitation(show));
  const refresh = async () => show(await api.get("/api/intervals"));
  onEvent("intervals", ({ athlete_id }) => athlete_id === currentAthlete().id && refresh(), signal);
  onEvent("restored", refresh, signal);
  await refresh();
  return card("intervals.icu", body);
}

/** @param {(state: Connection) => void} show */
function invitation(show) {
  const text = "See today's planned workout on the home page, and upload each ride when it ends.";
  return [h("p", { class: "muted" }, text), keyForm(show)];
}

/** @param {(state: Connection) => void} show */
function keyForm(show) {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const submit = h("button", { class: "button primary" }, "Connect");
  const problem = h("div", { hidden: true });
  const hint = "On intervals.icu, open Settings and then Developer Settings.";
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () =>
      api.put("/api/intervals", { key: key.value }).then(show, (error) => {
        fill(problem, notice("error", sentence(error))).hidden = false;
      }),
    );
  };
  return h("form", { class: "stack", onsubmit }, field("API key", key, hint), problem, h("div", { class: "row" }, submit));
}

/**
 * @param {Connection} state
 * @param {(state: Connection) => void} show
 */
function connected({ name, needs_key, waiting = 0, sent = 0, refused = [], problem }, show) {
  const retry = async () => show(await api.post("/api/intervals/retry", {}));
  const disconnect = async () => {
    const text = "The key is forgotten, and rides that are waiting will not be uploaded.";
    if (await confirmDialog("Disconnect from intervals.icu?", text, "Disconnect")) {
      show(await api.delete("/api/intervals"));
    }
  };
  const refusals = refused.map(({ id, name: title, error }) =>
    notice("error", [h("a", { href: `#/activities/${id}` }, title ?? "A ride"), ` was refused: ${error}`]),
  );
  return [
    needs_key
      ? notice("warning", "The key is missing or no longer works. Give it again, and the waiting rides will be sent.")
      : h("p", null, name ? ["Connected as ", h("b", null, name), "."] : "Connected.", " Rides upload when they end."),
    needs_key && keyForm(show),
    h("div", { class: "stats" }, stat("Uploaded", formatNumber(sent)), stat("Waiting", formatNumber(waiting))),
    problem && !needs_key && notice("warning", `${problem}. Watthouse keeps trying.`),
    ...refusals,
    h(
      "div",
      { class: "row" },
      !needs_key && waiting + refused.length > 0 && button("Try again now", retry, { icon: "repeat" }),
      button("Disconnect", disconnect),
    ),
  ];
}
