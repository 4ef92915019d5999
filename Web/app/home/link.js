// The short code, the link and the QR code that open the app on another screen.

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/ui.js";

/** @param {Api.ServiceDescription} service */
export async function showLink({ link, qr_code: rows }) {
  const title = "Use another screen";
  if (!link || !rows) {
    const how =
      "Watthouse answers on this machine only. To open it on a tablet or a phone on your network, start it like this, then scan the code that it shows:";
    const packaged = [h("p", null, "Or, if it was installed as a package:"), h("pre", null, "sudo watthousectl open")];
    return openDialog(title, h("p", null, how), h("pre", null, "watthouse serve --listen 0.0.0.0"), packaged);
  }
  const typing = h("p", null, "On the same network, open ", h("b", null, new URL(link).host), " and type this code.");
  const scanning = h("p", null, "Or scan this. Whoever has the link can use Watthouse.");
  return openDialog(title, typing, await joinCode(), scanning, qrCode(rows), h("pre", null, link));
}

async function joinCode() {
  const shown = h("div", { class: "grow", role: "status" });
  let timer = 0;
  async function renew() {
    const { code, lifetime_s: seconds } = await api.post("/api/join-codes", {});
    const digits = h("div", { class: "join-code" }, `${code.slice(0, 3)} ${code.slice(3)}`);
    fill(shown, digits, h("small", null, `It works once, for ${seconds / 60} minutes.`));
    clearTimeout(timer);
    timer = setTimeout(() => fill(shown, "The code has run out."), 1000 * seconds);
  }
  await renew();
  return h("div", { class: "spread" }, shown, button("New code", renew));
}

/** @param {string[]} rows */
function qrCode(rows) {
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
  return canvas;
}
