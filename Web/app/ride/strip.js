// The ride in one line, for a small window beside a film.

import { h, onKey } from "../lib/dom.js";
import { button } from "../lib/ui.js";
import { actionButton, pressControl } from "./controls.js";
import { faultNotices, messageLine } from "./messages.js";
import { clockReadout, figureTiles, powerReadout } from "./readouts.js";
import { showRide } from "./session.js";
import { rideTrace } from "./trace.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} pageSignal
 */
export function render(root, { id }, pageSignal) {
  const showAll = () => location.replace(`#/ride/${id}`);
  return showRide(root, id, pageSignal, (feed, signal) => {
    onKey(
      (event) => (event.key.toLowerCase() === "v" ? showAll() : pressControl(feed, event)),
      signal,
    );
    return h(
      "div",
      { class: "strip" },
      powerReadout(feed),
      clockReadout(feed),
      figureTiles(feed).element,
      h("div", { class: "ride-stage" }, rideTrace(feed, signal), messageLine(feed)),
      h(
        "div",
        { class: "strip-buttons" },
        actionButton(feed, "pause"),
        !window.opener && popOutButton(),
        button("Full view", showAll, { icon: "up", iconOnly: true }),
      ),
      faultNotices(feed),
    );
  });
}

function popOutButton() {
  const popOut = () => open(location.href, "watthouse-strip", "popup,width=1000,height=120");
  const element = button("Open in a small window", popOut, { icon: "copy", iconOnly: true });
  element.classList.add("pop-out");
  return element;
}
