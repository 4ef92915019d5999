// Choices that belong to this screen; an athlete's are in options.js. Safari clears them after a week without a visit.
// Where storage is forbidden, they last until the page closes.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function preference(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch (error) {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function setPreference(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    unsaved.set(key, value);
  }
}

/** @param {string} key One of `storedPreferences`. */
export function removePreference(key) {
  localStorage.removeItem(key);
}

/** @returns {[key: string, text: string][]} */
export function storedPreferences() {
  try {
    return Object.entries(localStorage);
  } catch (error) {
    return [];
  }
}
