// Choices that belong to this browser. Where storage is forbidden, they last until the page closes.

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
