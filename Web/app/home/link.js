// The link and the QR code that open the app on another screen.

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

/** @param {Api.ServiceDescription} service */
export function showLink({ link, qr_code: rows }) {
  const title = "Use another screen";
  if (!link || !rows) {
    const how =
      "Watthouse answers on this machine only. To open it on a tablet or a phone on your network, start it like this, then scan the code that it shows:";
    return openDialog(title, h("p", null, how), h("pre", null, "watthouse serve --listen 0.0.0.0"));
  }
  const canvas = h("canvas", {
    class: "qr-code",
    width: rows.length,
    height: rows.length,
    role: "img",
    "aria-label": "The link as a QR code",
  });
  const context = canvas.getContext("2d");
  rows.forEach((row, y) =>
    [...row].forEach((module, x) => module === "1" && context?.fillRect(x, y, 1, 1)),
  );
  const how =
    "Scan this with a tablet or a phone on the same network. Whoever has the link can use Watthouse.";
  return openDialog(title, h("p", null, how), canvas, h("pre", null, link));
}
