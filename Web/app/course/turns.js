// The turns at the next junction, and the switches for auto-follow and the guide line.

import { fillOnChange, h, setText, svg } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { moved } from "../roads/geometry.js";
import { formatNear, turnHint, turnRole } from "./words.js";

/** @typedef {import("./course-view.js").Steer} Steer */
/** @typedef {import("./job-panel.js").Panel} Panel */

/**
 * @param {Steer} steer
 * @returns {Panel}
 */
export function turnPanel(steer) {
  const away = h("b", { class: "course-chip" });
  const backLabel = { "aria-label": "Turn round", title: "Turn round (↓)" };
  const back = h("button", { type: "button", class: "course-panel course-turn back", ...backLabel, onclick: () => steer("back") }, icon("undo"));
  const row = h("div", { class: "course-turns", role: "group", "aria-label": "Turns at the next junction" });
  return {
    element: h("div", { class: "course-steering" }, away, row, back),
    update(status) {
      const { distance_m: metres, turns } = status.junction;
      const mustTurnBack = status.kind === "courier" && Boolean(status.turn_back);
      setText(away, metres < 5 ? "Now" : `In ${formatNear(metres)}`);
      back.disabled = !status.can_turn_back;
      Object.assign(back.dataset, mustTurnBack ? { role: "suggested", hint: "Shorter" } : { role: "other", hint: "" });
      const angles = turns.map((turn) => turn.angle_deg);
      fillOnChange(row, [turns.map((turn) => turn.id), angles], () => turns.map((turn) => turnButton(turn, angles, steer)));
      turns.forEach((turn, index) => {
        const option = /** @type {HTMLElement} */ (row.children[index]);
        option.setAttribute("aria-pressed", String(turn.selected));
        Object.assign(option.dataset, { role: turnRole(turn, turns), hint: turnHint(turn, turns) });
      });
    },
  };
}

/**
 * Its picture is the whole junction as the rider comes to it, with this turn marked.
 * @param {Api.StreetViewChoice} turn
 * @param {number[]} angles Of all the turns.
 * @param {Steer} steer
 */
function turnButton({ id, angle_deg: angle, street, label }, angles, steer) {
  /** @type {(degrees: number, length: number, from?: number[]) => number[]} */
  const toward = (degrees, length, from = [0, 0]) => moved(from, Math.PI - (degrees * Math.PI) / 180, length);
  const tip = toward(angle, 11);
  const picture = svg(
    "svg",
    { viewBox: "-13 -13 26 26", "aria-hidden": "true" },
    svg("path", { class: "others", d: angles.map((other) => `M0 0L${toward(other, 10)}`).join("") }),
    svg("path", { d: `M0 11V0L${tip}M${toward(angle + 140, 6, tip)}L${tip}L${toward(angle - 140, 6, tip)}` }),
  );
  return h(
    "button",
    { type: "button", class: "course-panel course-turn", "aria-label": street ? `${label}: ${street}` : label, onclick: () => steer(id) },
    picture,
    h("span", null, h("b", { class: "truncate" }, label), street && h("small", { class: "truncate" }, street)),
  );
}

/**
 * A switch that the service holds, by the `steer` choices `NAME:on` and `NAME:off`.
 * @param {"follow" | "guide"} name
 * @param {string} label
 * @param {string} title
 * @param {(status: import("./job-panel.js").CityStatus) => boolean} isOn
 * @param {Steer} steer
 * @returns {Panel}
 */
export function steeringSwitch(name, label, title, isOn, steer) {
  const flip = () => steer(`${name}:${element.getAttribute("aria-pressed") === "true" ? "off" : "on"}`);
  const element = h("button", { type: "button", class: "course-panel course-switch", title, onclick: flip }, label);
  return { element, update: (status) => element.setAttribute("aria-pressed", String(isOn(status))) };
}
