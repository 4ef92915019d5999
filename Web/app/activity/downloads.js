// The files that an activity can be taken away as.

import { apiUrl } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/ui.js";

/** @param {Api.ActivityDetails} activity */
export function downloadButtons({ id, origin, totals_only: hasNoSamples, has_positions: hasTrack, original_name: original }) {
  const address = (/** @type {string} */ format) => apiUrl("/api/activities/{id}/export/{format}", { id, format });
  if (hasNoSamples) return [original && button("Original file", address("original"), { icon: "download", download: true })];

  /** @type {(name: string, text: string, href: string) => HTMLElement} */
  const link = (name, text, href) => {
    const words = h("div", { class: "grow" }, h("b", null, name), h("div", null, h("small", null, text)));
    return h("a", { href, download: true }, icon("download"), words);
  };
  const captureText = "Every packet, without addresses or serial numbers, for a bug report";
  const showMore = () => {
    const links = [
      link("TCX", "For apps that do not read FIT", address("tcx")),
      hasTrack && link("GPX", "The track, for maps", address("gpx")),
      link("CSV", "A row for each second, for spreadsheets", address("csv")),
      original && link("Original file", original, address("original")),
      origin !== "imported" && link("Device capture", captureText, apiUrl("/api/activities/{id}/capture", { id })),
    ];
    openDialog("Download", h("div", { class: "list" }, links));
  };
  return [
    button("Download FIT", address("fit"), { icon: "download", download: true }),
    button("More downloads", showMore, { icon: "down", iconOnly: true }),
  ];
}
