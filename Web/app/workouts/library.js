// The workout library: filters, thumbnails, and a dialog for each workout.

import { api } from "../lib/api.js";
import { leadingArea, ownErg, ridesBike, trains } from "../lib/areas.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { showError } from "../lib/toast.js";
import { button, emptyState, pageHeader } from "../lib/ui.js";
import { dropZone } from "../transfer/drop.js";
import { showWorkout, workoutCard } from "./details.js";
import { libraryFilters } from "./filters.js";
import { workoutSelection } from "./selection.js";

/** @typedef {import("./filters.js").Query} Query */

const pageSize = 48;

/** @type {Record<string, [title: string, text: string]>} */
const emptyShelves = {
  All: ["No workout matches", "Try fewer words or filters, or write the one you want."],
  Favourites: ["No favourite matches", "Tap a workout's star to keep it here."],
  Recent: ["Nothing recent matches", "The workouts that you do will be here, the last one first."],
};

/**
 * @param {HTMLElement} root
 * @param {{ id?: string }} params A workout to show at once.
 * @param {AbortSignal} signal
 */
export async function render(root, { id }, signal) {
  const shelves = h("div", { class: "stack workout-shelves" });
  const filters = libraryFilters(() => refresh().catch(showError));
  const selection = workoutSelection(shelves, filters.query, refresh);
  let showing = new AbortController();
  let latest = 0;
  signal.addEventListener("abort", () => showing.abort());

  /** @returns {Promise<void>} */
  async function refresh() {
    const turn = ++latest;
    const query = filters.query();
    // In an order that the athlete chose, added and built-in workouts are one list.
    /** @type {[title: string, query: Query][]} */
    const parts =
      query.order || query.favourite
        ? [[filters.shelf(), query]]
        : [["Your workouts", { ...query, built_in: false }], ["Built in", { ...query, built_in: true }]];
    const pages = await Promise.all(parts.map(([, part]) => fetchPage(part, 0)));
    if (turn !== latest || signal.aborted) return;
    if (!filters.showFolders(pages[0].folders)) return refresh();
    showing.abort();
    showing = new AbortController();
    selection.clear();
    selection.button.hidden = selection.bar.hidden && pages[0].workouts.every((workout) => workout.built_in);
    fill(
      shelves,
      parts.map(([title, part], index) => shelf(title, part, pages[index])),
      pages.every(({ total }) => total === 0) && emptyState("search", ...emptyShelves[filters.shelf()], button("New workout", "#/editor")),
    );
  }

  /**
   * @param {string} title
   * @param {Query} query
   * @param {Api.WorkoutList} first
   */
  function shelf(title, query, { workouts, total }) {
    if (total === 0) return null;
    const grid = h("div", { class: "grid" });
    const more = button("Show more", async () => add((await fetchPage(query, grid.childElementCount)).workouts));
    const add = (/** @type {Api.WorkoutCard[]} */ page) => {
      for (const workout of page) {
        const card = workoutCard(workout, showing.signal, refresh);
        if (!workout.built_in) card.append(selection.boxFor(workout));
        grid.append(card);
      }
      more.hidden = page.length === 0 || grid.childElementCount >= total;
    };
    const isOwnSport = (/** @type {Api.WorkoutCard} */ workout) => leadingArea().id === "ergs" && workout.sport === "rowing";
    add(query.built_in ? [...workouts.filter(isOwnSport), ...workouts.filter((workout) => !isOwnSport(workout))] : workouts);
    return h("section", { class: "stack" }, h("h2", null, title, " ", h("small", null, total)), grid, more);
  }

  await Promise.all([loadStyle("workouts/workouts.css"), refresh()]);
  const hint = "ZWO, ERG, MRC, FIT or text; a folder or a zip of them";
  fill(
    root,
    pageHeader("Workouts", selection.button, button("New workout", "#/editor", { kind: "primary", icon: "plus" })),
    h("div", { class: "columns workout-top" }, filters.search, dropZone({ title: "Drop in workouts", hint, signal, onImported: refresh })),
    filters.element,
    selection.bar,
    shelves,
  );
  if (id) await showWorkout(id, refresh).catch(showError);
}

/**
 * @param {Query} query
 * @param {number} offset
 */
async function fetchPage(query, offset) {
  const page = await api.get("/api/workouts", { ...query, offset, limit: pageSize });
  if (ridesBike() || !query.built_in) return page;
  // Only those that the athlete has the machine for. The built-in workouts fit on one page.
  const sport = trains("ergs") && (ownErg() === "bike_erg" ? "cycling" : "rowing");
  const workouts = page.workouts.filter((workout) => workout.is_by_heart_rate || workout.sport === sport);
  return { ...page, workouts, total: workouts.length };
}
