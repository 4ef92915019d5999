// Line icons on a 24-unit grid, in the colour of the text around them.

import { svg } from "./dom.js";

const ring = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";

const paths = {
  back: "M15 5l-7 7l7 7",
  battery: "M3 8h15v8H3zM21 11v2",
  bike: "M5.5 12a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7zM18.5 12a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7zM5.5 15.5L9 9h7l-4 6.5zM18.5 15.5L15 6h2.5M7.5 6.5h3",
  bluetooth: "M7 8l10 8l-5 5V3l5 5L7 16",
  bolt: "M13 2L4 14h7l-1 8l10-13h-7z",
  buttons: "M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7zM6.5 12h4M8.5 10v4M14 12h3.5",
  cadence: "M20 12a8 8 0 1 1-2.5-5.8M18 2v4.5h-4.5M12 12l-3 3",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  chart: "M4 4v16h16M8 15l4-5l3 3l5-7",
  check: "M5 12l5 5l9-10",
  city: "M3 21h18M5 21V9h6M11 21V3h8v18M15 7v1M15 11v1M15 15v1M8 13v1M8 17v1",
  clock: ring + "M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M5 9l7 7l7-7",
  download: "M12 4v11M7 11l5 5l5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  flag: "M5 21V4h13l-3 4l3 4H5",
  glove: "M8 17v4h9v-4zM8 17l-3.5-4.5a2.2 2.2 0 0 1 3.3-2.9L9.5 11M7 9V7.5A4.5 4.5 0 0 1 11.5 3H15a5 5 0 0 1 5 5v3c0 2.5-1 4.5-3 6",
  heart: "M12 20C5 15 3 12 3 8.5A4.5 4.5 0 0 1 12 8a4.5 4.5 0 0 1 9 .5C21 12 19 15 12 20z",
  info: ring + "M12 11v5M12 8v.01",
  minus: "M5 12h14",
  more: "M4 7h16M4 12h16M4 17h16",
  mountain: "M2 19L9 6l4 7l3-4l6 10z",
  next: "M9 5l7 7l-7 7",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8l-13 8z",
  plus: "M5 12h14M12 5v14",
  redo: "M15 5l5 5l-5 5M20 10H9a5 5 0 0 0 0 10h3",
  repeat: "M17 2l4 4l-4 4M21 6H7a4 4 0 0 0-4 4v1M7 22l-4-4l4-4M3 18h14a4 4 0 0 0 4-4v-1",
  rower: "M19 12a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM2 18h17M3 18v3M19 18v3M5.5 4.5v.01M6 8l1.5 7l4-2.5l2.5 3M6.5 9.5H12l6 2.5",
  run: "M15 4.5v.01M8 10l3-2.5l3 1l2 3l3 .5M13.5 8.5L11 14l3.5 2.5L13 21M11 14l-2 3H5",
  search: "M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM16 16l5 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  skip: "M5 5l10 7l-10 7zM19 5v14",
  star: "M12 3l2.8 5.8l6.2.9l-4.5 4.4l1.1 6.3l-5.6-3l-5.6 3l1.1-6.3L3 9.7l6.2-.9z",
  stop: "M6 6h12v12H6z",
  strip: "M3 9h18v6H3z",
  strength: "M2 12h20M5 8v8M8 6v12M16 6v12M19 8v8",
  target: ring + "M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8z",
  transfer: "M8 20V4M4 8l4-4l4 4M16 4v16M12 16l4 4l4-4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  undo: "M9 5l-5 5l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  up: "M5 15l7-7l7 7",
  upload: "M12 16V5M7 9l5-5l5 5M5 20h14",
  user: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8zM4 21a8 6 0 0 1 16 0",
  warning: "M12 3L2 20h20zM12 10v4M12 17v.01",
  wave: "M2 12h5l3-8l4 16l3-8h5",
  workout: "M3 20v-6h5V5h5v11h4V9h4v11z",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, svg("path", { d: paths[name] }));
}
