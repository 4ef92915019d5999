// The coach's pages, under #/reflex.

import { loadStyle } from "../lib/dom.js";
import { renderComparison } from "./comparison.js";
import { renderDrills } from "./drills.js";
import { renderEditor } from "./editor.js";
import { originKeys } from "./parts.js";
import { renderResults } from "./results.js";
import { renderSession } from "./session.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} signal
 */
export async function render(root, params, signal) {
  await loadStyle("reflex/reflex.css");
  const origin = originKeys.find((key) => key === params.query.get("origin"));
  switch (params.id) {
    case "edit":
      return renderEditor(root, params.rest[1], signal);
    case "session":
      return renderSession(root, signal);
    case "results":
      return renderResults(root, origin, signal);
    case "compare":
      return renderComparison(root, origin);
    default:
      return renderDrills(root);
  }
}
