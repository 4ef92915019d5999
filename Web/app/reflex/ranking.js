// The boxers in order, in one drill.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { button, emptyState } from "../lib/ui.js";
import { downloads } from "./boxers.js";
import { filterOf, filters, groupName, querySelect, tabbedHeader, trendNote } from "./parts.js";
import { describeScore, formatMark } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {URLSearchParams} query
 */
export async function renderRanking(root, query) {
  const group = query.get("group") ?? undefined;
  const [ranking, { groups }] = await Promise.all([
    api.get("/api/reflex/ranking", { ...filterOf(query), group }),
    api.get("/api/reflex/boxers"),
  ]);
  const { boxers, drills, drill, origin } = ranking;
  const rows = boxers.map((boxer) =>
    h(
      "a",
      { href: `#/reflex/results/${boxer.athlete_id}?origin=${origin}&drill=${drill}` },
      h("span", { class: "reflex-place", "data-place": boxer.place }, boxer.place),
      h("span", { class: "grow" }, h("b", null, boxer.name), h("small", null, describeScore(boxer.score)), boxer.verdict !== "unclear" && trendNote(boxer)),
      h("b", null, formatMark(boxer.mark), h("small", null, "Score")),
    ),
  );
  const method =
    boxers[0]?.mark.unit === "points"
      ? "Points are hits, and in a sprint less faults."
      : "The score is the median time divided by the accuracy, so guessing does not pay.";
  fill(
    root,
    tabbedHeader("compare"),
    ranking.origins.length > 0 &&
      filters(
        ranking,
        query,
        drills.length > 0 && querySelect("Drill", "drill", drills.map(({ key, name }) => [key, name]), drill),
        groups.length > 1 && querySelect("Group", "group", groups.map((each) => [each.name ?? "", groupName(each)]), group),
      ),
    rows.length > 0
      ? h("section", { class: "card stack" }, h("div", { class: "list reflex-queue" }, rows), h("small", null, `From each boxer's latest three turns. ${method}`))
      : emptyState("trophy", "No results yet", "Boxers are ranked once they have finished a drill.", button("Start a class", "#/reflex", { kind: "primary" })),
    rows.length > 0 && downloads({ everyone: true }),
  );
}
