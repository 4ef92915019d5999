// The ride's numbers where the heart rate leads: the rate in its zone, the round, and the time in each zone.

import { zoneBar } from "../heart/zone-bar.js";
import { h, loadStyle, setText } from "../lib/dom.js";
import { formatClock, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { zoneNumbered } from "../lib/zones.js";
import { verdicts } from "./readouts.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./feed.js").Status} Status */

export const loadHeartRateStyles = () => Promise.all([loadStyle("heart/heart.css"), loadStyle("ride/layouts/heart-rate.css")]);

/** @param {Feed} feed */
export function heartRateReadout(feed) {
  const [value, goal, bar] = [h("b"), h("b"), zoneBar()];
  const [zoneName, verdict] = [h("span", { class: "ride-zone" }), h("span", { class: "ride-verdict" })];
  const target = h("div", { class: "ride-target" }, h("span", null, "Target bpm"), goal);
  const shown = h("div", { class: "ride-value" }, value, h("small", null, "bpm"));
  const absent = h("div", { class: "ride-value strap-absent" }, icon("heart"));
  const element = h(
    "section",
    { class: "ride-panel ride-power strap-rate", "aria-label": "Heart rate" },
    h("div", { class: "ride-caption" }, zoneName, verdict),
    h("div", { class: "ride-big" }, shown, absent, target),
    bar.element,
  );
  feed.onChange(({ status }) => {
    const { heart_rate: heart, heart_rate_bpm: bpm, state } = status;
    const { heart_rate_low_bpm: low, heart_rate_high_bpm: high } = status.target ?? {};
    const zone = heart?.zone ? zoneNumbered(heart.zone) : undefined;
    const effort = state === "riding" && isKnown(low) ? status.target?.effort : undefined;
    shown.hidden = !isKnown(bpm);
    absent.hidden = isKnown(bpm);
    setText(value, String(bpm ?? ""));
    setText(zoneName, zone ? `Z${zone.number} ${zone.name}` : "Waiting for your strap");
    setText(verdict, effort ? verdicts[effort] : "");
    setText(goal, `${low}–${high}`);
    target.hidden = !isKnown(low);
    Object.assign(element.dataset, { effort: effort ?? "", heard: isKnown(bpm ?? heart?.max_bpm) });
    element.style.setProperty("--zone", `var(${zone?.color ?? "--line-strong"})`);
    if (heart) bar.show(heart.zone_tops_bpm, bpm, low, high);
  });
  return element;
}

/** @param {Feed} feed */
export function roundReadout(feed) {
  const [phase, place, value] = [h("b"), h("span"), h("b", { role: "timer" })];
  const bar = h("progress", { "aria-label": "Done of this round or rest" });
  const element = h(
    "section",
    { class: "ride-panel ride-clock strap-round", "aria-label": "Round" },
    h("div", { class: "ride-caption" }, phase, place),
    h("div", { class: "ride-big" }, value),
    bar,
  );
  feed.onChange(({ status: { heart_rate: heart, workout, elapsed_s } }) => {
    if (!heart?.round) return;
    const { number, count } = heart.round;
    const faces = {
      get_ready: ["Get ready", `Round 1 of ${count} is next`],
      round: [`Round ${number}`, `of ${count}`],
      rest: ["Rest", `Round ${number + 1} of ${count} is next`],
      recover: ["Done", "Recover"],
    };
    const { step_remaining_s: left, step_elapsed_s: done = 0 } = workout ?? {};
    setText(phase, faces[heart.round.phase][0]);
    setText(place, faces[heart.round.phase][1]);
    setText(value, formatClock(Math.ceil(left ?? elapsed_s)));
    bar.value = isKnown(left) ? done / (done + left) : 1;
    element.dataset.phase = heart.round.phase;
  });
  return element;
}

/** @type {[label: string, unit: string, read: (status: Status) => string][]} */
const tiles = [
  ["Calories", "kcal", (status) => formatNumber(status.energy_kcal ?? 0)],
  ["Load", "", (status) => formatNumber(status.load ?? 0)],
  ["Average", "bpm", (status) => formatNumber(status.average_heart_rate_bpm ?? status.heart_rate_bpm ?? 0)],
  ["Highest", "bpm", (status) => formatNumber(status.heart_rate?.max_bpm ?? status.heart_rate_bpm ?? 0)],
];

/** @param {Feed} feed */
export function heartRateFigures(feed) {
  const panels = tiles.map(([label, unit, read]) => {
    const value = h("b");
    feed.onChange(({ status }) => setText(value, read(status)));
    const name = h("span", { class: "truncate" }, label);
    return h("div", { class: "ride-panel ride-figure" }, name, h("span", null, value, h("small", null, unit)));
  });
  return h("div", { class: "ride-figures" }, panels);
}

/** @param {Feed} feed */
export function timeInZones(feed) {
  const rows = [5, 4, 3, 2, 1].map((number) => {
    const { name, color } = zoneNumbered(number);
    const time = h("b");
    const row = h("li", { style: { "--zone": `var(${color})` } }, h("span", null, `Z${number}`, h("span", null, ` ${name}`)), time);
    feed.onChange(({ status: { heart_rate: heart } }) => {
      const seconds = heart?.zones_s ?? [];
      setText(time, formatClock(seconds[number - 1] ?? 0));
      row.style.setProperty("--share", `${(100 * (seconds[number - 1] ?? 0)) / Math.max(1, ...seconds)}%`);
      row.classList.toggle("present", heart?.zone === number);
    });
    return row;
  });
  return h("div", { class: "ride-panel strap-zones" }, h("ul", { "aria-label": "Time in zones" }, rows));
}
