// The layout on a route or in a city: the road fills the screen, with the figures over it.

import { h } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { createCourseView } from "../../course/course-view.js";
import { clockReadout, figureTiles, powerReadout } from "../readouts.js";
import { rideTrace } from "../trace.js";

/** @type {import("../layouts.js").CreateLayout} */
export async function createLayout(feed, signal) {
  const { id, course, plan } = feed.ride;
  const tiles = figureTiles(feed);
  const road = h("div", { class: "ride-course" });
  const steer = (/** @type {string} */ choice) => feed.send({ action: "steer", choice }).catch(showError);
  const view = course && (await createCourseView(road, id, course, steer, signal));
  feed.onChange(({ status }) => status.course && view?.update(status.course, status));
  return {
    className: "on-course",
    panels: [powerReadout(feed), clockReadout(feed), tiles.element],
    stage: [road, plan && rideTrace(feed, signal)],
    key: (event) => view?.key(event) || tiles.key(event),
  };
}
