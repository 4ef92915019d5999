// What the history shows, to and from its address.

/**
 * @typedef {object} View
 * @property {string} month Like `2024-03`.
 * @property {boolean} isYear Whether the whole of that month's year is shown.
 * @property {string} words This and the rest are the search. Each is empty if it is not used.
 * @property {string} sport
 * @property {string} setting
 * @property {string} during A year.
 */

export const settings = /** @type {const} */ (["indoor", "outdoor", "virtual"]);
const searchKeys = /** @type {const} */ (["words", "sport", "setting", "during"]);

/**
 * @param {URLSearchParams} query
 * @param {string} usualMonth
 * @returns {View}
 */
export function readView(query, usualMonth) {
  /** @type {(key: string, pattern: RegExp) => string} */
  const read = (key, pattern) => query.get(key)?.match(pattern)?.[0] ?? "";
  const yearPattern = /^(19[7-9]|2\d\d)\d$/;
  const year = read("year", yearPattern);
  return {
    month: year ? year + usualMonth.slice(4) : read("month", /^(19[7-9]|2\d\d)\d-(0[1-9]|1[0-2])$/) || usualMonth,
    isYear: Boolean(year),
    words: query.get("words") ?? "",
    sport: query.get("sport") ?? "",
    setting: settings.find((each) => each === query.get("setting")) ?? "",
    during: read("during", yearPattern),
  };
}

/** @param {View} view */
export const isSearch = (view) => searchKeys.some((key) => view[key].trim());

/** @param {View} view */
export function addressOf(view) {
  const query = new URLSearchParams(view.isYear ? { year: view.month.slice(0, 4) } : { month: view.month });
  for (const key of searchKeys) if (view[key]) query.set(key, view[key]);
  return `#/history?${query}`;
}
