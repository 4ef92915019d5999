// Athletes side by side, by their latest drills.

import { api, apiUrl } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { formatMass } from "../lib/format.js";
import { button, card, emptyState, table } from "../lib/ui.js";
import { originChoice, originKeys, scoreCells, scoreHeadings, tabbedHeader } from "./parts.js";

/**
 * @param {HTMLElement} root
 * @param {import("./parts.js").Origin | undefined} wanted The kind of board. Absent: the first that has results.
 */
export async function renderComparison(root, wanted) {
  const candidates = wanted ? [wanted] : originKeys;
  const answers = await Promise.all(
    candidates.map((origin) => api.get("/api/reflex/comparison", { origin })),
  );
  const index = Math.max(
    answers.findIndex((answer) => answer.athletes.length > 0),
    0,
  );
  const { athletes } = answers[index];
  const { control, caveat } = originChoice("compare", candidates[index]);
  if (athletes.length === 0) {
    const text = "Run a drill on this kind of board for some athletes, and they are ranked here.";
    const run = button("Choose a drill", "#/reflex", { kind: "primary" });
    fill(root, tabbedHeader("compare", null, control), emptyState("trophy", "No one to compare", text, run));
    return;
  }

  const slowest = Math.max(...athletes.map((row) => row.median_ms ?? 0));
  const rows = athletes.map((row) => {
    const [median, ...others] = scoreCells(row);
    const style = { width: `${(100 * (row.median_ms ?? 0)) / slowest || 0}%` };
    const bar = h("div", null, h("b", null, median), h("div", { class: "reflex-bar", style }));
    return [h("div", { class: "truncate" }, row.name), bar, ...others, formatMass(row.mass_kg), row.drills];
  });
  const address = apiUrl("/api/reflex/export", { everyone: true });
  fill(
    root,
    tabbedHeader("compare", button("CSV", address, { icon: "download", download: true }), control),
    caveat,
    card(
      "Fastest first",
      h("small", null, "Each athlete's latest ten drills together."),
      h(
        "div",
        { class: "reflex-table ranking" },
        table(["Athlete", ...scoreHeadings, "Weight", "Drills"], rows),
      ),
    ),
  );
}
