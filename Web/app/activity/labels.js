// The marks that an activity carries wherever it is shown: its zone, its badges and its shape.

import { h, svg } from "../lib/dom.js";
import { sportOf } from "../lib/sports.js";
import { heartRateZone, powerZone, zoneNumbered } from "../lib/zones.js";

/** @typedef {Api.JudgedActivity} Activity */

/**
 * Sets `--zone` to the colour of the hard work.
 * @param {{ zone?: number }} activity
 */
export function zoneStyle({ zone }) {
  return { "--zone": `var(${zone ? zoneNumbered(zone).color : "--line-strong"})` };
}

/** @type {Record<string, string>} The machines that their sport does not name. */
const ergNames = { ski_erg: "SkiErg", bike_erg: "BikeErg" };

/**
 * @param {Activity} activity
 * @returns {(HTMLElement | false)[]}
 */
export function activityBadges({ origin, state, sport, name, discipline = "", other_recordings: others = 0 }) {
  /** @type {(text: string, tone?: string) => HTMLElement} */
  const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);
  return [
    discipline in ergNames ? badge(ergNames[discipline]) : Boolean(name) && sport !== "cycling" && badge(sportOf(sport).name),
    origin === "demo" && badge("Demo"),
    origin === "replay" && badge("Replay"),
    origin === "typed" && badge("Typed in"),
    others > 0 && badge(`${others + 1} recordings`),
    state === "riding" && badge("Under way", "good"),
    state === "interrupted" && badge("Interrupted", "warning"),
  ];
}

/**
 * The effort over time, as small bars in their zones' colours.
 * @param {Activity} activity
 */
export function shapePicture({ shape, load_kind: kind }) {
  if (!shape?.length) return undefined;
  const isHeartRate = kind !== "power";
  /** @type {Map<string, string>} */
  const outlines = new Map();
  shape.forEach((fraction, index) => {
    const { color } = isHeartRate ? heartRateZone(fraction) : powerZone(fraction);
    // A heart beats at rest too, so its bars start from there.
    const level = isHeartRate ? (fraction - 0.4) / 0.6 : fraction;
    const height = Math.min(Math.max(level / 1.25, 0.06), 1).toFixed(2);
    outlines.set(color, `${outlines.get(color) ?? ""}M${index} 1v-${height}h1V1z`);
  });
  const paths = [...outlines].map(([color, d]) => {
    const path = svg("path", { d });
    path.style.fill = `var(${color})`;
    return path;
  });
  const attributes = { viewBox: `0 0 ${shape.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", { ...attributes, class: "shape" }, ...paths);
}
