// The gym's own drills and the built-in ones.

import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/ui.js";
import { tabbedHeader } from "./parts.js";
import { askToStart } from "./start.js";
import { askForTargets } from "./targets.js";
import { describePlan, kindNames } from "./words.js";

/** @param {HTMLElement} root */
export async function renderDrills(root) {
  const { drills, built_in } = await api.get("/api/reflex/drills");

  /** @param {Api.SavedDrill} drill */
  function ownCard(drill) {
    const remove = async () => {
      if (!(await confirmDialog(`Delete ${drill.name}?`, "Its results are kept.", "Delete"))) return;
      await api.delete("/api/reflex/drills/{id}", { id: drill.id });
      await renderDrills(root);
    };
    const editor = `#/reflex/${drill.plan.kind === "sequence" ? "edit" : "rules"}/${drill.id}`;
    return drillCard(drill, kindNames[drill.plan.kind], [
      button("Edit", editor, { kind: "quiet", icon: "edit", iconOnly: true }),
      button("Delete", remove, { kind: "quiet", icon: "trash", iconOnly: true }),
    ]);
  }

  /** @param {Api.BuiltInDrill} drill */
  const builtInCard = (drill) =>
    drillCard(drill, drill.about, [button("Change a copy", `#/reflex/rules?copy=${drill.key}`, { kind: "quiet", icon: "copy", iconOnly: true })]);

  fill(
    root,
    tabbedHeader("drills", button("Targets", askForTargets), button("New drill", "#/reflex/rules", { kind: "primary", icon: "plus" })),
    drills.length > 0 && [h("div", { class: "grid" }, drills.map(ownCard)), h("h2", null, "Built in")],
    h("div", { class: "grid" }, built_in.map(builtInCard)),
  );
}

/**
 * @param {import("./start.js").Drill} drill
 * @param {string} about
 * @param {HTMLElement[]} tools
 */
function drillCard(drill, about, tools) {
  return h(
    "section",
    { class: "card stack", "aria-label": drill.name },
    h("div", { class: "grow" }, h("h2", null, drill.name), h("p", null, about), h("small", null, describePlan(drill.plan))),
    h("div", { class: "row" }, button("Run", () => askToStart({ drill }), { icon: "play" }), h("span", { class: "grow" }), tools),
  );
}
