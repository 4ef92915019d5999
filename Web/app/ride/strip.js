// The ride in one line, for a small window beside a film or above it.

import { h, loadStyle, onKey } from "../lib/dom.js";
import { button } from "../lib/ui.js";
import { actionButton, dialRow, pressControl } from "./controls.js";
import { ergFigures } from "./erg/figures.js";
import { paceReadout, progressReadout } from "./erg/readouts.js";
import { feedUntil } from "./feed.js";
import { canFloat, float } from "./floating.js";
import { heartRateFigures, heartRateReadout, loadHeartRateStyles, roundReadout } from "./heart-rate-readouts.js";
import { heartRateTrace } from "./heart-rate-trace.js";
import { faultNotices, messageLine } from "./messages.js";
import { clockReadout, figureTiles, powerReadout } from "./readouts.js";
import { showRide } from "./session.js";
import { rideTrace } from "./trace.js";

/** @typedef {import("./feed.js").Feed} Feed */

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} pageSignal
 */
export function render(root, { id }, pageSignal) {
  const showAll = () => location.replace(`#/ride/${id}`);
  return showRide(root, id, pageSignal, async (feed, signal) => {
    onKey((event) => (event.key.toLowerCase() === "v" ? showAll() : pressControl(feed, event)), signal);
    if (feed.ride.status.erg) await loadStyle("ride/erg/erg.css");
    if (feed.ride.status.heart_rate) await loadHeartRateStyles();
    const trace = feed.ride.status.heart_rate ? heartRateTrace : rideTrace;
    const stage = h("div", { class: "ride-stage" }, !feed.ride.status.erg && trace(feed, signal), messageLine(feed));
    const buttons = [!window.opener && popOutButton(feed, signal), button("Full view", showAll, { icon: "up", iconOnly: true })];
    return strip(feed, stage, buttons);
  });
}

/** @param {Feed} feed */
function readouts(feed) {
  const { erg, heart_rate: heart, discipline } = feed.ride.status;
  if (erg) return [paceReadout(feed), progressReadout(feed), figureTiles(feed, ergFigures(discipline)).element];
  if (heart) return [heartRateReadout(feed), (heart.round ? roundReadout : clockReadout)(feed), heartRateFigures(feed)];
  return [powerReadout(feed), clockReadout(feed), figureTiles(feed).element];
}

/**
 * @param {Feed} feed
 * @param {HTMLElement} [stage]
 * @param {import("../lib/dom.js").Child} [buttons]
 */
function strip(feed, stage, buttons) {
  const actions = ["undo", "done", "skip", "pause"].map((name) => actionButton(feed, name));
  return h(
    "div",
    { class: "strip" },
    readouts(feed),
    stage,
    dialRow(feed),
    h("div", { class: "strip-buttons" }, actions, buttons),
    faultNotices(feed),
  );
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
function popOutButton(feed, signal) {
  const floatStrip = () =>
    float((floating, whileOpen) => {
      floating.addEventListener("keydown", (event) => pressControl(feed, event) && event.preventDefault());
      return strip(feedUntil(feed, whileOpen));
    }, signal);
  const popOut = () => open(location.href, "watthouse-strip", "popup,width=1000,height=120");
  const element = button(canFloat ? "Float over other windows" : "Open in a small window", canFloat ? floatStrip : popOut, { icon: "copy", iconOnly: true });
  element.classList.add("pop-out");
  return element;
}
