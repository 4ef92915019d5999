// The ride screen's frame, around the layout that suits the ride. It is read from a metre away, and nothing on it scrolls.

import { deviceIcon, deviceName, stateLabel } from "../devices/device.js";
import { allAthletes } from "../lib/athlete.js";
import { fill, fillOnChange, h, onKey } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { showError } from "../lib/toast.js";
import { button } from "../lib/ui.js";
import { actionButton, actions, dialRow, pressControl } from "./controls.js";
import { feedUntil } from "./feed.js";
import { layoutFor } from "./layouts.js";
import { faultNotices, messageLine } from "./messages.js";
import { showKeys, showOptions } from "./options.js";
import { showRide } from "./session.js";

/** @typedef {import("./feed.js").Feed} Feed */

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} signal
 */
export function render(root, { id }, signal) {
  return showRide(root, id, signal, build);
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
async function build(feed, signal) {
  /** @type {Record<string, () => void>} */
  const keys = {
    o: () => showOptions(feed),
    v: () => location.replace(`#/strip/${feed.ride.id}`),
    h: () => location.assign("#/"),
    "?": showKeys,
  };
  const screen = h("div", { class: "ride" });
  const [top, message, faults] = [header(feed, keys), messageLine(feed), faultNotices(feed)];
  const buttons = Object.keys(actions).map((name) => actionButton(feed, name));
  const controls = h("div", { class: "ride-controls" }, dialRow(feed), h("div", { class: "ride-actions" }, buttons));
  /** @type {import("./layouts.js").Layout | undefined} */
  let layout;
  let load = layoutFor(feed.ride);
  let shown = new AbortController();

  async function showLayout() {
    shown.abort();
    const own = (shown = new AbortController());
    signal.addEventListener("abort", () => own.abort(), { signal: own.signal });
    const { createLayout } = await load();
    if (signal.aborted || own.signal.aborted) return;
    const made = await createLayout(feedUntil(feed, own.signal), own.signal);
    if (own.signal.aborted) return;
    layout = made;
    screen.className = `ride ${made.className}`;
    fill(screen, top, made.panels, h("div", { class: "ride-stage" }, message, faults, made.stage), controls);
  }

  await showLayout();
  feed.onChange((ride) => {
    screen.dataset.state = ride.status.state;
    if (layoutFor(ride) === load) return;
    load = layoutFor(ride);
    showLayout().catch(showError);
  });
  onKey((event) => {
    if (layout?.key?.(event) || pressControl(feed, event)) return true;
    const run = keys[event.key.toLowerCase()];
    run?.();
    return Boolean(run);
  }, signal);
  return screen;
}

/**
 * @param {Feed} feed
 * @param {Record<string, () => void>} keys
 */
function header(feed, keys) {
  const devices = h("a", { class: "ride-devices", href: "#/devices", "aria-label": "Devices" });
  feed.onChange((ride) => {
    const badges = ride.devices.map((device) => ({
      name: deviceName(device),
      symbol: deviceIcon(device),
      ...stateLabel(device),
    }));
    fillOnChange(devices, badges, () =>
      badges.map(({ name, symbol, tone, text }) =>
        h(
          "span",
          { class: `badge ${tone}`, title: `${name}: ${text}` },
          icon(symbol),
          h("span", { class: "truncate" }, name),
        ),
      ),
    );
  });
  const athletes = allAthletes();
  const rider = athletes.length > 1 && athletes.find(({ id }) => id === feed.ride.athlete_id)?.name;
  return h(
    "header",
    { class: "ride-header" },
    button("Start page", keys.h, { kind: "quiet", icon: "back", iconOnly: true }),
    h("h1", { class: "truncate grow" }, rider && h("span", null, `${rider} · `), feed.ride.name),
    devices,
    button("Strip view", keys.v, { kind: "quiet", icon: "strip", iconOnly: true }),
    button("Options", keys.o, { kind: "quiet", icon: "settings", iconOnly: true }),
  );
}
