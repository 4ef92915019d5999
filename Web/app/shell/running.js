// A way back to the athlete's running ride, from any other page.

import { words } from "../lib/areas.js";
import { athleteChanges } from "../lib/athlete.js";
import { fillOnChange, h } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { icon } from "../lib/icons.js";
import { ownRide } from "../start/start.js";
import { currentAddress } from "./router.js";

export function runningRideBar() {
  const bar = h("a", { class: "running-ride", hidden: true });
  /** @type {Awaited<ReturnType<typeof ownRide>>} */
  let ride;
  let reads = 0;

  function draw() {
    // The start page lists the running rides itself.
    bar.hidden = !ride || !currentAddress().key;
    if (!ride) return;
    const { id, name } = ride;
    bar.href = `#/ride/${id}`;
    fillOnChange(bar, [name, words()], () => [
      h("span", { class: "truncate grow" }, name),
      h("b", null, `Back to the ${words().session}`),
      icon("next"),
    ]);
  }

  async function refresh() {
    const read = ++reads;
    const found = await ownRide().catch(() => undefined);
    if (read === reads) ride = found;
    draw();
  }

  onEvent("rides", refresh);
  onEvent("reconnect", refresh);
  athleteChanges.addEventListener("update", refresh);
  addEventListener("hashchange", draw);
  return bar;
}
