// Stars, medals and confetti, for the ride screen and the result. Their styles are in awards.css.

import { h } from "../lib/dom.js";
import { scatter } from "./geometry.js";

/** @param {number} count Out of three. */
export function starRow(count) {
  const stars = [1, 2, 3].map((star) => h("i", { "data-won": star <= count, style: { "--order": String(star) } }, star <= count ? "★" : "☆"));
  return h("span", { class: "stars", role: "img", "aria-label": `${count} of 3 stars` }, stars);
}

/** @param {string} medal */
export const medalBadge = (medal) => h("span", { class: "medal", "data-medal": medal, role: "img", "aria-label": `${medal} medal` }, "★");

/** Bursts once from the middle of its parent. */
export function confetti() {
  const pieces = Array.from({ length: 36 }, (_, index) => {
    const [angle, reach] = [index * 2.4, 8 + scatter(index + 1) * 14];
    const style = { "--x": `${Math.sin(angle) * reach * 1.4}em`, "--y": `${Math.cos(angle) * reach * 0.7}em`, background: `var(--zone-${2 + (index % 6)})` };
    return h("i", { style });
  });
  return h("span", { class: "confetti", "aria-hidden": true }, pieces);
}
