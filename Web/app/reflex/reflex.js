// The coach's pages, under #/reflex.

import { currentAthlete } from "../lib/athlete.js";
import { loadStyle } from "../lib/dom.js";
import { renderBoxers } from "./boxers.js";
import { renderDrills } from "./drills.js";
import { renderProgress } from "./progress.js";
import { renderRanking } from "./ranking.js";
import { renderRulesEditor } from "./rules-editor.js";
import { renderSequenceEditor } from "./sequence-editor.js";
import { renderSession } from "./session.js";
import { loadTargets } from "./targets.js";
import { renderToday } from "./today.js";
import { renderWeighIn } from "./weigh-in.js";

/** @type {import("../lib/page.js").Render} */
export async function render(root, { id, rest, query }, signal) {
  await Promise.all([loadStyle("reflex/reflex.css"), loadTargets()]);
  switch (id) {
    case "boxers":
      return renderBoxers(root);
    case "weigh-in":
      return renderWeighIn(root, query.get("group") ?? undefined);
    case "drills":
      return renderDrills(root);
    case "edit":
      return renderSequenceEditor(root, rest[1], signal);
    case "rules":
      return renderRulesEditor(root, rest[1], query);
    case "session":
      return renderSession(root, signal);
    case "results":
      return renderProgress(root, Number(rest[1] ?? currentAthlete().id), query);
    case "compare":
      return renderRanking(root, query);
    default:
      return renderToday(root);
  }
}
