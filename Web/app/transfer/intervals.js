// The card that connects the current athlete to intervals.icu, and shows how the sync stands.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, fillOnChange, h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatDateTime, formatNumber, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, field, notice, stat, whileBusy } from "../lib/ui.js";
import { counted } from "./report.js";

/**
 * @param {AbortSignal} signal
 * @param {(state: Api.IntervalsStatus) => void} onChange Hears of each state, the first too.
 */
export async function intervalsCard(signal, onChange) {
  // Each part is drawn apart, so that a backlog's progress swallows no tap and clears no typing.
  const [badge, account, progress, messages, actions] = ["row", "stack", "stack", "stack", "row"].map((name) =>
    h("div", { class: `${name} sync-part` }),
  );
  /** @param {Api.IntervalsStatus} state */
  const show = (state) => {
    const { connected, name, needs_key: needsKey, problem, refused, not_fetched, from_strava } = state;
    const [word, tone] = standing(state);
    fill(badge, connected && h("span", { class: `badge ${tone}` }, word));
    fillOnChange(account, [connected, name, needsKey], () => (connected ? owner(state, refresh) : invitation(refresh)));
    fill(progress, connected && figures(state));
    fillOnChange(messages, [problem, needsKey, refused, not_fetched, from_strava], () => notices(state));
    fillOnChange(actions, [connected, needsKey], () => connected && buttons(state, refresh));
    onChange(state);
  };
  // Answers can overtake each other, and an older one is not shown after a newer.
  let [asked, shown] = [0, 0];
  const refresh = async () => {
    const number = ++asked;
    const state = await api.get("/api/intervals");
    if (number < shown || signal.aborted) return;
    shown = number;
    show(state);
  };
  onEvent("intervals", ({ athlete_id }) => athlete_id === currentAthlete().id && refresh(), signal);
  onEvent("restored", refresh, signal);
  onEvent("reconnect", refresh, signal);
  await refresh();
  const heading = h("div", { class: "spread" }, h("h2", null, "intervals.icu"), badge);
  return h("section", { class: "card stack" }, heading, account, progress, messages, actions);
}

/**
 * @param {Api.IntervalsStatus} state
 * @returns {[word: string, tone: string]}
 */
function standing({ needs_key, problem, paused_until, checked_at, to_fetch = 0, waiting = 0 }) {
  if (needs_key) return ["Needs the key", "danger"];
  if (problem || (paused_until && to_fetch > 0)) return ["Waiting", "warning"];
  return to_fetch + waiting > 0 || !checked_at ? ["Syncing", "accent"] : ["Up to date", "good"];
}

/** @param {() => Promise<void>} refresh */
function invitation(refresh) {
  /** @type {[import("../lib/icons.js").IconName, string][]} */
  const gains = [
    ["download", "Your activities from Garmin, Wahoo, Polar and Concept2 arrive by themselves, past ones too."],
    ["calendar", "The week's planned workouts are here to start, even with no network."],
    ["upload", "Each activity that you record here goes up when it ends."],
  ];
  const items = gains.map(([name, text]) => h("li", null, icon(name), text));
  return [h("ul", { class: "sync-gains" }, items), keyForm(refresh)];
}

/**
 * @param {Api.IntervalsStatus} state
 * @param {() => Promise<void>} refresh
 */
function owner({ name, needs_key }, refresh) {
  if (!needs_key) return h("p", null, name ? ["Connected as ", h("b", null, name), "."] : "Connected.");
  return [notice("warning", "The key is missing or no longer works. Give it again, and the sync will go on."), keyForm(refresh)];
}

/** @param {() => Promise<void>} refresh */
function keyForm(refresh) {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const submit = h("button", { class: "button primary" }, "Connect");
  const problem = h("div", { hidden: true });
  const hint = "An intervals.icu account is free. Its key is under Settings, and then Developer Settings.";
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () =>
      api.put("/api/intervals", { key: key.value }).then(refresh, (error) => {
        fill(problem, notice("error", sentence(error))).hidden = false;
      }),
    );
  };
  return h("form", { class: "stack", onsubmit }, field("API key", key, hint), problem, h("div", { class: "row" }, submit));
}

/** @param {Api.IntervalsStatus} state */
function figures({ fetched = 0, to_fetch: toFetch = 0, sent = 0, waiting = 0, checked_at, paused_until }) {
  const all = fetched + toFetch;
  const backlog = paused_until
    ? `intervals.icu allows only so many requests, so the other ${formatNumber(toFetch)} follow from ${formatDateTime(paused_until)}.`
    : `${formatNumber(fetched)} of ${counted(all, "activity", "activities")}, newest first. This goes on if you close the page.`;
  return [
    h(
      "div",
      { class: "stats sync-figures" },
      stat("Fetched", formatNumber(fetched)),
      toFetch > 0 && stat("To fetch", formatNumber(toFetch)),
      stat("Uploaded", formatNumber(sent)),
      waiting > 0 && stat("To upload", formatNumber(waiting)),
    ),
    toFetch > 0 && [h("progress", { max: all, value: fetched, "aria-label": "Activities fetched" }), h("small", null, backlog)],
    toFetch === 0 && checked_at && h("small", null, `Checked ${formatDateTime(checked_at)}, and again every 15 minutes.`),
  ];
}

/** @param {Api.IntervalsStatus} state */
function notices({ problem, needs_key, refused = [], not_fetched: notFetched = [], from_strava: fromStrava = 0 }) {
  const failures = (/** @type {string} */ heading, /** @type {HTMLElement[]} */ lines) =>
    lines.length > 0 && notice("error", [h("b", null, heading), h("span", { class: "drop-problems" }, lines)]);
  return [
    problem && !needs_key && notice("warning", `${problem}. Watthouse keeps trying.`),
    failures(
      `${counted(refused.length, "activity was", "activities were")} refused.`,
      refused.map(({ id, name, error }) => h("span", null, h("a", { href: `#/activities/${id}` }, name ?? "An activity"), `: ${error}`)),
    ),
    failures(
      `${counted(notFetched.length, "activity", "activities")} could not be fetched.`,
      notFetched.map(({ id, name, error }) => h("span", null, `${name ?? id}: ${error}`)),
    ),
    fromStrava > 0 &&
      notice(
        "info",
        `${counted(fromStrava, "activity", "activities")} came to intervals.icu from Strava, which does not let it pass any on. ` +
          "Import your Strava export here, and link your watch or bike computer to intervals.icu directly.",
      ),
  ];
}

/**
 * @param {Api.IntervalsStatus} state
 * @param {() => Promise<void>} refresh
 */
function buttons({ needs_key }, refresh) {
  const sync = () => api.post("/api/intervals/retry", {}).then(refresh);
  const disconnect = async () => {
    const text = "The key and the plan are forgotten, and nothing more is fetched or uploaded. Your history stays.";
    if (await confirmDialog("Disconnect from intervals.icu?", text, "Disconnect")) await api.delete("/api/intervals").then(refresh);
  };
  return [!needs_key && button("Sync now", sync, { icon: "repeat" }), button("Disconnect", disconnect, { kind: "quiet" })];
}
