// What lies over a city's map: the job or the streets explored, and the turns.

import { fill, h, setText } from "../lib/dom.js";
import { dash, formatClock, formatDistance, formatHeight, formatNumber } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/** @typedef {Api.StreetViewChoice} Turn */
/** @typedef {Api.LegStatus} Leg */
/** @typedef {Api.CourierCourse | Api.RoamingCourse} CityStatus */

/** @typedef {{ element: HTMLElement, update: (status: CityStatus, ride: Api.RideStatus) => void }} Panel */

/** @param {number} metres */
const formatNear = (metres) => (metres < 1000 ? formatHeight(Math.round(metres / 10) * 10) : formatDistance(metres));

/** @returns {Panel} */
export function jobPanel() {
  const [task, address, away] = [h("small"), h("b", { class: "truncate" }), h("span")];
  const [clock, pace, bar] = [h("b"), h("span"), h("i")];
  const [score, streak] = [h("b"), h("span")];
  const job = h(
    "div",
    { class: "road-panel road-job" },
    h("div", { class: "road-job-place" }, task, address, away),
    h("div", { class: "road-job-clock" }, clock, pace),
    h("div", { class: "road-bar" }, bar),
  );
  const purse = h("div", { class: "road-panel road-purse", "aria-label": "Coins" }, h("i", { class: "road-coin" }), score, streak);

  /** @type {Panel["update"]} */
  function update(status, ride) {
    if (status.kind !== "courier") return;
    if (score.textContent && score.textContent !== String(status.score)) {
      purse.animate({ transform: ["scale(1)", "scale(1.5)", "scale(1)"] }, 700);
    }
    setText(score, String(status.score));
    setText(streak, status.streak > 1 ? `${status.streak} in a row` : "");
    const { leg } = status;
    const isRacing = leg?.purpose === "deliver";
    job.dataset.purpose = leg?.purpose ?? "over";
    setText(task, leg ? title(leg, status.jobs) : "Shift over");
    setText(address, leg?.address ?? `${status.on_time} of ${status.jobs} on time`);
    setText(away, leg ? formatNear(leg.distance_m) : "");
    // An easy leg's time limit is generous, and a clock would only hurry the rider.
    const isTimed = leg && (isRacing || leg.left_s < 60);
    setText(clock, !leg ? "" : !isTimed ? "Easy" : leg.left_s < 0 ? "Late" : formatClock(Math.ceil(leg.left_s)));
    setText(pace, leg ? advice(leg) : "");
    job.dataset.behind = String(isRacing && (leg.needed_w ?? Infinity) > (ride.power_3s_w ?? 0));
    bar.style.width = `${isTimed ? Math.max(0, leg.left_s / leg.allowed_s) * 100 : 0}%`;
  }

  return { element: h("div", { class: "road-top" }, job, purse), update };
}

/**
 * @param {Leg} leg
 * @param {number} jobs
 */
function title({ purpose, parcel, job }, jobs) {
  if (purpose === "clock_off") return "Cool down and clock off";
  return `${job}/${jobs} · ${purpose === "deliver" ? "Deliver" : "Pick up"} · ${parcel}`;
}

/** @param {Leg} leg */
function advice({ purpose, suggested_w: suggested, needed_w: needed }) {
  if (purpose !== "deliver") return `about ${suggested} W`;
  return needed === undefined ? "half fare" : needed > suggested * 3 ? "all out!" : `need ${needed} W`;
}

/**
 * @param {Api.CityDetails} city
 * @returns {Panel}
 */
export function roamPanel(city) {
  const [street, fresh, share, bar] = [h("b", { class: "truncate" }), h("span"), h("b"), h("i")];
  const panel = h(
    "div",
    { class: "road-panel road-job", "data-purpose": "roam" },
    h("div", { class: "road-job-place" }, h("small", null, "Roaming"), street, fresh),
    h("div", { class: "road-job-clock" }, share, h("span", null, "explored")),
    h("div", { class: "road-bar" }, bar),
  );
  return {
    element: h("div", { class: "road-top" }, panel),
    update(status) {
      const percent = Math.min(100, (100 * (city.ridden_m + status.new_m)) / city.distance_m);
      setText(street, status.street ?? dash);
      setText(fresh, `${formatDistance(status.new_m)} of new streets`);
      setText(share, `${formatNumber(percent, 1)}%`);
      bar.style.width = `${percent}%`;
    },
  };
}

/**
 * @param {(choice: string) => unknown} steer
 * @param {import("../lib/dom.js").Leaf} credit
 * @returns {Panel}
 */
export function turnPanel(steer, credit) {
  const away = h("b", { class: "road-panel road-junction" });
  const backLabel = { "aria-label": "Turn round", title: "Turn round (↓)" };
  const back = h("button", { type: "button", class: "road-turn back", ...backLabel, onclick: () => steer("back") }, icon("undo"));
  const row = h("div", { class: "road-turns", role: "group", "aria-label": "Turns at the next junction" });
  let shown = "";

  /** @type {Panel["update"]} */
  function update({ kind, junction, can_turn_back: canTurnBack }) {
    setText(away, junction.distance_m < 5 ? "Junction" : `Junction in ${formatNear(junction.distance_m)}`);
    back.disabled = !canTurnBack;
    const signature = junction.turns.map((turn) => turn.id + "/" + turn.angle_deg).join();
    if (signature !== shown) fill(row, junction.turns.map((turn) => turnButton(turn, steer)));
    shown = signature;
    junction.turns.forEach((turn, index) => {
      const option = /** @type {HTMLElement} */ (row.children[index]);
      option.setAttribute("aria-pressed", String(turn.selected));
      option.dataset.hint = turn.suggested ? "This way" : kind === "roam" && turn.new ? "New" : turn.dead_end ? "Dead end" : "";
    });
  }

  const notes = h("div", { class: "road-notes" }, away, credit);
  return { element: h("div", { class: "road-bottom" }, notes, h("div", { class: "road-steering" }, row, back)), update };
}

/**
 * @param {Turn} turn
 * @param {(choice: string) => unknown} steer
 */
function turnButton({ id, angle_deg: angle, street }, steer) {
  const side = Math.abs(angle) < 25 ? "Straight" : Math.abs(angle) > 155 ? "Back" : angle < 0 ? "Left" : "Right";
  return h(
    "button",
    { type: "button", class: "road-turn", "aria-label": street ? `${side}: ${street}` : side, onclick: () => steer(id) },
    h("i", { class: "road-arrow", style: { transform: `rotate(${angle}deg)` } }),
    h("span", { class: "road-street" }, street ?? side),
    h("span", { class: "road-side" }, side),
  );
}
