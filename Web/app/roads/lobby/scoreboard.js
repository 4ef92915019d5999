// A city's best shifts of one length.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { formatDate } from "../../lib/format.js";
import { button, card } from "../../lib/ui.js";
import { startRide } from "../../start/start.js";
import { steering } from "./shift.js";

/** @param {number} id The city's. */
export function scoreboard(id) {
  const board = h("div", { class: "stack" });

  /** @param {Api.ShiftScore} score */
  function row({ athlete, score, seed, jobs, on_time: onTime, start, medal, course }) {
    const play = () => startRide({ course: { kind: "courier", city_id: id, seed, jobs, ...course, ...steering() } });
    const facts = [`${onTime}/${jobs} on time`, course?.difficulty !== "normal" && course?.difficulty, formatDate(start)];
    return h(
      "li",
      null,
      h("div", { class: "grow" }, h("b", { class: "truncate" }, athlete), h("small", null, facts.filter(Boolean).join(" · "))),
      h("b", { class: medal ? `lobby-medal ${medal}` : "", title: medal }, score),
      button(`Race shift ${seed}`, play, { kind: "quiet", icon: "play", iconOnly: true }),
    );
  }

  /** @param {number} jobs */
  async function show(jobs) {
    const { scores } = await api.get("/api/cities/{id}/scores", { id, jobs });
    const lists = [false, true].map((isFlat) => {
      const best = scores.filter((score) => score.flat === isFlat).slice(0, 5);
      return best.length > 0 && h("div", null, h("small", null, `${jobs} jobs, ${isFlat ? "on the flat" : "on hills"}`), h("ol", { class: "lobby-scores" }, best.map(row)));
    });
    const empty = `Nobody has finished a shift of ${jobs} jobs here yet. Rides on demo devices don't count.`;
    fill(board, scores.length > 0 ? lists : h("p", { class: "muted" }, empty));
  }

  return { element: card("Scoreboard", board), show };
}
