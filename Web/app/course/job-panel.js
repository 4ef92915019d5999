// The panel at the top of a city ride: the job and its deadline, or the streets explored.

import { h, setText } from "../lib/dom.js";
import { formatClock, formatDistance, formatNumber } from "../lib/format.js";
import { parcels } from "../roads/parcels.js";
import { formatNear, gapWords, legClock, legTitle, parcelState } from "./words.js";

/** @typedef {Api.CourierCourse | Api.RoamingCourse} CityStatus */
/** @typedef {{ element: HTMLElement, update: (status: CityStatus, ride: Api.RideStatus) => void }} Panel */

/** @param {number} grade */
const slope = (grade) => (Math.abs(grade) < 1 ? "" : ` · ${grade > 0 ? "↗" : "↘"} ${formatNumber(Math.abs(grade))}%`);

function frame() {
  const [task, place, detail] = [h("small", { class: "truncate" }), h("b", { class: "truncate" }), h("span", { class: "truncate" })];
  const [figure, note, bar] = [h("b"), h("span"), h("i")];
  const element = h(
    "div",
    { class: "course-panel course-job" },
    h("div", { class: "course-job-place" }, task, place, detail),
    h("div", { class: "course-job-clock" }, figure, note),
    h("div", { class: "course-bar" }, bar),
  );
  /** @type {(purpose: string, texts: string[], part: number) => void} */
  function show(purpose, texts, part) {
    element.dataset.purpose = purpose;
    [task, place, detail, figure, note].forEach((line, index) => setText(line, texts[index] ?? ""));
    bar.style.width = `${Math.min(1, part) * 100}%`;
  }
  return { element, show };
}

/** @returns {Panel} */
export function jobPanel() {
  const job = frame();
  const [parcel, rival] = [h("span", { class: "course-chip course-parcel" }), h("span", { class: "course-chip course-rival" })];
  return {
    element: h("div", { class: "course-job-stack" }, job.element, h("div", { class: "course-chips" }, parcel, rival)),
    update(status, ride) {
      if (status.kind !== "courier") return;
      const { leg, next_job_s: wait } = status;
      if (leg) {
        const { clock, advice, part } = legClock(leg);
        const pay = leg.pay === undefined ? "" : ` · pays ${leg.pay}`;
        job.show(leg.purpose, [legTitle(leg, status.jobs), leg.address, formatNear(leg.distance_m) + slope(status.grade_percent) + pay, clock, advice], part);
      } else if (wait === undefined) {
        job.show("over", ["Shift over", `${status.on_time} of ${status.jobs} on time`], 0);
      } else {
        job.show("over", ["Between jobs", status.street ?? "", "The next effort is the next job", formatClock(Math.ceil(wait)), "to the job"], 0);
      }
      job.element.dataset.behind = String(leg?.purpose === "deliver" && (leg.needed_w ?? Infinity) > (ride.power_3s_w ?? 0));
      const state = leg && parcelState(leg, ride.power_3s_w);
      setText(parcel, state?.text ?? "");
      parcel.dataset.behind = String(state?.isAtRisk);
      parcel.style.setProperty("--part", `${state?.percent}%`);
      parcel.style.setProperty("--tone", parcels[leg?.kind ?? "plain"].colour);
      setText(rival, status.rival ? gapWords("Rival", status.rival.gap_s ?? 0) : "");
      rival.dataset.behind = String((status.rival?.gap_s ?? 0) >= 0.5);
    },
  };
}

/**
 * @param {Api.CityDetails} city
 * @returns {Panel}
 */
export function roamPanel(city) {
  const { element, show } = frame();
  return {
    element,
    update({ street, new_m: metres, grade_percent: grade }) {
      const part = Math.min(1, (city.ridden_m + metres) / city.distance_m);
      show("roam", ["Roaming", street ?? "A street with no name", `${formatDistance(metres)} of new streets${slope(grade)}`, `${formatNumber(part * 100, 1)}%`, "explored"], part);
    },
  };
}
