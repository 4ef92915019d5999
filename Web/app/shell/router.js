// Shows the page that the address's hash names.

import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button, emptyState } from "../lib/ui.js";
import { pages } from "./pages.js";

export const main = h("main", { tabindex: -1 });
let visit = new AbortController();

/** The first segment of the address, and the parameters for its page. */
export function currentAddress() {
  const url = new URL(location.hash.replace(/^#[/\\]*/, "/") || "/", location.origin);
  const [key = "", ...rest] = url.pathname.split("/").filter(Boolean).map(decodeSegment);
  return { key, params: { id: rest[0], rest, query: url.searchParams } };
}

/** Leaves the present page, and draws the one at the address. */
export async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { key, params } = currentAddress();
  const page = pages.get(key);
  // Each visit has its own root, so a page that answers late draws where no one sees.
  const root = h("div", { class: page?.isBare ? "bare-page" : "page", "aria-busy": true });
  document.body.classList.toggle("bare", Boolean(page?.isBare));
  document.title = page && key ? `${page.title} · Watthouse` : "Watthouse";
  fill(main, root);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    if (!page) throw new Error("there is no such page");
    const module = await page.load();
    if (!signal.aborted) await module.render(root, params, signal);
  } catch (error) {
    // A failure of the page's own code belongs in the console too.
    if (error instanceof TypeError || error instanceof ReferenceError) console.error(error);
    const again = button("Try again", () => location.reload(), { kind: "primary" });
    const title = "This page cannot be shown";
    fill(
      root,
      emptyState("warning", title, sentence(error), again, button("Go to the start", "#/")),
    );
  }
  root.removeAttribute("aria-busy");
}

/** @param {string} segment */
function decodeSegment(segment) {
  try {
    return decodeURIComponent(segment);
  } catch (error) {
    return segment;
  }
}
