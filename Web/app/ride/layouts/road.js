// The layout on a route or in a city: the road is large, with the figures beside it.

import { h } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { createCourseView } from "../../roads/course-view.js";
import { clockReadout, figureTiles, powerReadout } from "../readouts.js";
import { rideTrace } from "../trace.js";

/** @type {import("../layouts.js").CreateLayout} */
export async function createLayout(feed, signal) {
  const { course, plan } = feed.ride;
  const tiles = figureTiles(feed);
  const road = h("div", { class: "ride-panel ride-course" });
  const view = course && (await createCourseView(road, course, (choice) => feed.send({ action: "steer", choice }).catch(showError)));
  if (signal.aborted) view?.destroy();
  signal.addEventListener("abort", () => view?.destroy());
  feed.onChange(({ status }) => status.course && view?.update(status.course, status));
  return {
    className: "on-course",
    panels: [powerReadout(feed), clockReadout(feed), tiles.element],
    stage: [road, plan && rideTrace(feed, signal)],
    key: (event) => view?.key(event) || tiles.key(event),
  };
}
