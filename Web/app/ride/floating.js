// A small window that stays above all others, in the browsers that have one.

import { h } from "../lib/dom.js";

/** @typedef {{ requestWindow: (size: { width: number, height: number }) => Promise<Window> }} PictureInPicture */

const { documentPictureInPicture } = /** @type {{ documentPictureInPicture?: PictureInPicture }} */ (/** @type {unknown} */ (window));

/** Chromium and Firefox have it on a computer, for a page on `localhost` or HTTPS. */
export const canFloat = Boolean(documentPictureInPicture);

/**
 * Opens the window with this page's styles. It closes when the signal aborts.
 * @param {(window: Window, signal: AbortSignal) => Node} build Its signal aborts when the window closes.
 * @param {AbortSignal} signal
 */
export async function float(build, signal) {
  const floating = await documentPictureInPicture?.requestWindow({ width: 880, height: 96 });
  if (!floating) return;
  const open = new AbortController();
  floating.addEventListener("pagehide", () => open.abort());
  signal.addEventListener("abort", () => floating.close(), { signal: open.signal });
  const sheets = [...document.styleSheets].map(({ href }) => h("link", { rel: "stylesheet", href }));
  floating.document.head.append(...sheets);
  floating.document.body.append(build(floating, open.signal));
}
