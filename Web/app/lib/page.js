// What a page is given, and how it asks to be drawn again.

/**
 * A page's module exports `render(root, params, signal)`. The signal aborts when the page is left.
 * If `render` throws, the shell shows the error.
 * @typedef {(root: HTMLElement, params: Params, signal: AbortSignal) => Promise<void> | void} Render
 *
 * @typedef {object} Params
 * @property {string} id The second segment of the address.
 * @property {string[]} rest Every segment after the first.
 * @property {URLSearchParams} query What follows a `?`.
 */

/** @type {() => Promise<void>} */
let draw = async () => {};

/** Leaves the present page, and draws it afresh. */
export const redrawPage = () => draw();

/**
 * The shell calls this once.
 * @param {() => Promise<void>} showPage
 */
export function setPageDrawer(showPage) {
  draw = showPage;
}
