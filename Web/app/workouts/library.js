// The workout library: search, thumbnails, and a dialog for each workout.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { showError } from "../lib/toast.js";
import { button, emptyState, pageHeader } from "../lib/ui.js";
import { dropZone } from "../transfer/drop.js";
import { showWorkout, workoutCard } from "./details.js";

/** @typedef {import("./details.js").Workout} Workout */

const pageSize = 48;

/**
 * @param {HTMLElement} root
 * @param {{ id?: string }} params A workout to show at once.
 * @param {AbortSignal} signal
 */
export async function render(root, { id }, signal) {
  const search = h("input", { type: "search", placeholder: "Search: threshold, sprint, rowing…", "aria-label": "Search workouts" });
  const shelves = h("div", { class: "stack workout-shelves" });
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());

  async function refresh() {
    const words = search.value;
    const [own, builtIn] = await Promise.all([fetchPage(words, false, 0), fetchPage(words, true, 0)]);
    if (words !== search.value || signal.aborted) return;
    showing.abort();
    showing = new AbortController();
    fill(
      shelves,
      shelf("Your workouts", own, (offset) => fetchPage(words, false, offset)),
      shelf("Built in", builtIn, (offset) => fetchPage(words, true, offset)),
      own.total + builtIn.total === 0 &&
        emptyState("search", "No workout matches", "Try fewer words, or write the one you want.", button("New workout", "#/editor")),
    );
  }

  /**
   * @param {string} title
   * @param {Api.WorkoutList} first
   * @param {(offset: number) => Promise<Api.WorkoutList>} fetchMore
   */
  function shelf(title, { workouts, total }, fetchMore) {
    if (total === 0) return null;
    const grid = h("div", { class: "grid" });
    const more = button("Show more", async () => add((await fetchMore(grid.childElementCount)).workouts));
    const add = (/** @type {Workout[]} */ page) => {
      grid.append(...page.map((workout) => workoutCard(workout, showing.signal, refresh)));
      more.hidden = page.length === 0 || grid.childElementCount >= total;
    };
    add(workouts);
    return h("section", { class: "stack" }, h("h2", null, title, " ", h("small", null, total)), grid, more);
  }

  search.addEventListener("input", () => refresh().catch(showError));
  await Promise.all([loadStyle("workouts/workouts.css"), refresh()]);
  const hint = "ZWO, ERG, MRC, FIT or text; a folder or a zip of them";
  fill(
    root,
    pageHeader("Workouts", button("New workout", "#/editor", { kind: "primary", icon: "plus" })),
    h("div", { class: "columns" }, search, dropZone({ title: "Drop in workouts", hint, signal, onImported: refresh })),
    shelves,
  );
  if (id) await showWorkout(id, refresh).catch(showError);
}

/**
 * @param {string} search
 * @param {boolean} isBuiltIn
 * @param {number} offset
 */
function fetchPage(search, isBuiltIn, offset) {
  return api.get("/api/workouts", { search, built_in: isBuiltIn, offset, limit: pageSize });
}
