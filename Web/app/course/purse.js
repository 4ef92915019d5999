// A shift's coins and stars so far, and how the others in the race are doing.

import { fillOnChange, h, setText } from "../lib/dom.js";
import { medalBadge } from "../roads/awards.js";

/** @param {(race: string) => import("./housemates.js").Housemate[]} housemates */
export function pursePanel(housemates) {
  const [score, stars, rest] = [h("b"), h("span", { class: "course-standing" }), h("div")];
  const coins = h("span", { class: "course-coins", role: "group", "aria-label": "Coins" }, h("i", { class: "road-coin" }), score);
  return {
    element: h("div", { class: "course-panel course-purse" }, coins, stars, rest),
    /** @param {import("./job-panel.js").CityStatus} status */
    update(status) {
      if (status.kind !== "courier") return;
      if (score.textContent && score.textContent !== String(status.score)) coins.animate({ transform: ["scale(1)", "scale(1.5)", "scale(1)"] }, 700);
      setText(score, String(status.score));
      const { medal, next_medal: next } = status;
      fillOnChange(stars, [medal, next, status.stars], () => [medal && medalBadge(medal), `★ ${status.stars}`, next && h("small", null, `/${next.stars} ${next.medal}`)]);
      const lines = [
        ...(status.streak > 1 ? [["In a row", status.streak]] : []),
        ...(status.ghost ? [["Your best", status.ghost.score]] : []),
        ...housemates(status.race).flatMap(({ name, course }) => (course.kind === "courier" ? [[name, course.score]] : [])),
      ];
      fillOnChange(rest, lines, () => lines.slice(0, 3).map(([name, value]) => h("small", null, h("span", { class: "truncate" }, name), value)));
    },
  };
}
