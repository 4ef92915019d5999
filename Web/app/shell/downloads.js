// In a Home Screen app, iOS opens a download in a preview with no way back. The share sheet would need HTTPS, so
// there the file is left to Safari.

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { button } from "../lib/ui.js";

export function divertDownloads() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (!Reflect.get(navigator, "standalone") || !(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    offerSafari(link.href);
  });
}

/** @param {string} address */
function offerSafari(address) {
  const text = h("pre", null, address);
  function copy() {
    getSelection()?.selectAllChildren(text);
    // The Clipboard API needs HTTPS too.
    if (!document.execCommand("copy")) throw new Error("the link was not copied: hold a finger on it, and choose Copy");
    toast("Copied. Paste it into Safari.");
  }
  openDialog(
    "Download in Safari",
    h("p", null, "An app on the Home Screen cannot save files, but Safari can. If it does not open, paste the link there."),
    text,
    h("footer", null, button("Copy the link", copy, { icon: "copy" }), button("Open in Safari", `x-safari-${address}`, { kind: "primary" })),
  );
}
