// What the library lists: a search, a shelf, and choices of length, zone, load, folder and order.

import { fillOnChange, h } from "../lib/dom.js";
import { bareSelect, segmented } from "../lib/ui.js";
import { workoutZones } from "../lib/zones.js";

/** @typedef {Api.Routes["get"]["/api/workouts"]["parameters"]} Query */
/** @typedef {[label: string, query: Query][]} Choices */

/** @type {Record<string, Choices>} */
const fixedChoices = {
  Length: [
    ["Any length", {}],
    ["Up to 30 min", { max_duration_s: 1800 }],
    ["30 to 45 min", { min_duration_s: 1801, max_duration_s: 2700 }],
    ["45 min to 1 h", { min_duration_s: 2701, max_duration_s: 3600 }],
    ["1 h to 1 h 30", { min_duration_s: 3601, max_duration_s: 5400 }],
    ["Over 1 h 30", { min_duration_s: 5401 }],
  ],
  Zone: [["Any zone", {}], ...Object.entries(workoutZones).map(zoneChoice)],
  Load: [
    ["Any load", {}],
    ["Load up to 40", { max_load: 40 }],
    ["Load 41 to 70", { min_load: 41, max_load: 70 }],
    ["Load 71 to 100", { min_load: 71, max_load: 100 }],
    ["Load over 100", { min_load: 101 }],
  ],
  Order: [
    ["Newest first", {}],
    ["By name", { order: "name" }],
    ["Shortest first", { order: "shortest" }],
    ["Longest first", { order: "longest" }],
    ["Easiest first", { order: "easiest" }],
    ["Hardest first", { order: "hardest" }],
  ],
};

/** @type {Record<string, Query>} */
const shelves = { All: {}, Favourites: { favourite: true }, Recent: { order: "ridden" } };

/**
 * @param {[string, { name: string }]} entry
 * @returns {Choices[number]}
 */
function zoneChoice([zone, { name }]) {
  return [name, { zone: /** @type {Query["zone"]} */ (zone) }];
}

/** @param {() => unknown} onChange */
export function libraryFilters(onChange) {
  /** @type {Record<string, Query>} */
  const chosen = {};
  let shelf = "All";
  let folder = "";
  const search = h("input", { type: "search", placeholder: "Search: threshold, sprint, rowing…", "aria-label": "Search workouts", oninput: onChange });
  const folders = h("div", { class: "workout-folders" });
  const [length, zone, load, order] = Object.entries(fixedChoices).map(([label, choices]) =>
    bareSelect(label, choices.map(([text], index) => [String(index), text]), "0", (index) => {
      chosen[label] = choices[Number(index)][1];
      return onChange();
    }),
  );
  const shelfChoice = segmented("Shelf", Object.keys(shelves).map((name) => [name, name]), shelf, (name) => {
    shelf = name;
    order.disabled = name === "Recent";
    return onChange();
  });

  /** @param {string} path */
  function chooseFolder(path) {
    folder = path;
    return onChange();
  }

  return {
    search: h("div", { class: "stack" }, search, shelfChoice),
    element: h("div", { class: "workout-filters" }, length, zone, load, folders, order),
    shelf: () => shelf,
    /** @returns {Query} */
    query: () => Object.assign({ search: search.value, folder }, ...Object.values(chosen), shelves[shelf]),
    /**
     * Returns false if the chosen folder has gone.
     * @param {string[]} paths
     */
    showFolders(paths) {
      const isKept = !folder || paths.includes(folder);
      if (!isKept) folder = "";
      fillOnChange(folders, paths, () => {
        /** @type {[string, string][]} */
        const choices = paths.map((path) => [path, path.replace(/[^/]*\//g, "\u2003")]);
        return paths.length > 0 && bareSelect("Folder", [["", "All folders"], ...choices], folder, chooseFolder);
      });
      return isKept;
    },
  };
}
