// The ride screen. It is read from a metre away, and nothing on it scrolls.

import { deviceIcon, deviceName, stateLabel } from "../devices/device.js";
import { allAthletes } from "../lib/athlete.js";
import { fillOnChange, h, onKey } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { showError } from "../lib/toast.js";
import { button } from "../lib/ui.js";
import { actionButton, actions, dialRow, pressControl } from "./controls.js";
import { faultNotices, messageLine } from "./messages.js";
import { showKeys, showOptions } from "./options.js";
import { clockReadout, figureTiles, powerReadout } from "./readouts.js";
import { showRide } from "./session.js";
import { rideTrace } from "./trace.js";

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
  const { id, course, plan } = feed.ride;
  const tiles = figureTiles(feed);
  const road = course && h("div", { class: "ride-panel ride-course" });
  const view = course && road && (await mountCourse(road, course, feed, signal));

  /** @type {Record<string, () => void>} */
  const keys = {
    o: () => showOptions(feed),
    v: () => location.replace(`#/strip/${id}`),
    h: () => location.assign("#/"),
    "?": showKeys,
  };
  for (let place = 0; place < 6; place += 1) keys[place + 1] = () => tiles.pick(place);
  onKey((event) => {
    if (view?.key(event) || pressControl(feed, event)) return true;
    const run = keys[event.key.toLowerCase()];
    run?.();
    return Boolean(run);
  }, signal);

  const buttons = Object.keys(actions).map((name) => actionButton(feed, name));
  const screen = h(
    "div",
    { class: course ? "ride on-course" : "ride" },
    header(feed, keys),
    powerReadout(feed),
    clockReadout(feed),
    tiles.element,
    h(
      "div",
      { class: "ride-stage" },
      messageLine(feed),
      faultNotices(feed),
      road,
      (plan || !course) && rideTrace(feed, signal),
    ),
    h(
      "div",
      { class: "ride-controls" },
      dialRow(feed),
      h("div", { class: "ride-actions" }, buttons),
    ),
  );
  feed.onChange(({ status }) => (screen.dataset.state = status.state));
  return screen;
}

/**
 * @param {HTMLElement} container
 * @param {object} choice
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
async function mountCourse(container, choice, feed, signal) {
  const { createCourseView } = await import("../roads/course-view.js");
  const steer = (/** @type {string} */ turn) =>
    feed.send({ action: "steer", choice: turn }).catch(showError);
  const view = await createCourseView(container, /** @type {any} */ (choice), steer);
  if (signal.aborted) view.destroy();
  signal.addEventListener("abort", () => view.destroy());
  feed.onChange(
    ({ status }) => status.course && view.update(status.course, /** @type {any} */ (status)),
  );
  return view;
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
