// The saved drills.

import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { button, emptyState, notice } from "../lib/ui.js";
import { describeSteps, ledClass, tabbedHeader } from "./parts.js";
import { askToRun } from "./start.js";

const mostDots = 36;

/** @param {HTMLElement} root */
export async function renderDrills(root) {
  const [{ drills }, session] = await Promise.all([
    api.get("/api/reflex/drills"),
    api.get("/api/reflex/session"),
  ]);
  const build = button("New drill", "#/reflex/edit", { kind: "primary", icon: "plus" });
  const advice =
    "A drill lights the board's targets in turn, and times each punch. " +
    "With no board, it runs on this screen.";
  const isOpen = session.phase && (session.phase !== "resting" || session.turns?.some(isWaiting));
  fill(
    root,
    tabbedHeader("", drills.length > 0 && build),
    isOpen && notice("info", `${session.name} is under way.`, button("Open", "#/reflex/session")),
    drills.length > 0
      ? h("div", { class: "grid" }, drills.map(drillCard))
      : emptyState("target", "No drills yet", advice, build),
  );

  /** @param {Api.SavedDrill} drill */
  function drillCard(drill) {
    const dots = drill.steps
      .slice(0, mostDots)
      .map((step) => h("i", { class: `reflex-dot ${ledClass(step.target)}` }));
    const remove = async () => {
      if (!(await confirmDialog(`Delete ${drill.name}?`, "Its results are kept.", "Delete"))) return;
      await api.delete("/api/reflex/drills/{id}", { id: drill.id });
      await renderDrills(root);
    };
    return h(
      "section",
      { class: "card stack" },
      h(
        "div",
        null,
        h("h2", { class: "truncate" }, drill.name),
        h("small", null, describeSteps(drill.steps)),
      ),
      h("div", { class: "reflex-dots grow" }, dots, drill.steps.length > mostDots && "…"),
      h(
        "div",
        { class: "row" },
        button("Run", () => askToRun(drill), { icon: "play" }),
        h("span", { class: "grow" }),
        button("Edit", `#/reflex/edit/${drill.id}`, { kind: "quiet", icon: "edit", iconOnly: true }),
        button("Delete", remove, { kind: "quiet", icon: "trash", iconOnly: true }),
      ),
    );
  }
}

/** @param {Api.DrillSessionStateTurn} turn */
function isWaiting(turn) {
  return !turn.score;
}
