// Merges tables of options, and finds those that earlier versions kept in the browser.

/** @typedef {Api.AthleteOptions["athletes"]} OptionTable By athlete's id, then by name: each value as JSON text. */

/**
 * @param {OptionTable} table
 * @param {OptionTable} changes These win.
 * @returns {OptionTable}
 */
export function mergeOptions(table, changes) {
  const changed = Object.entries(changes).map(([id, options]) => [id, { ...table[id], ...options }]);
  return { ...table, ...Object.fromEntries(changed) };
}

/**
 * The options that `sent` lacks, or has with another value.
 * @param {OptionTable} table
 * @param {OptionTable} sent
 */
export function withoutOptions(table, sent) {
  /** @type {OptionTable} */
  const rest = {};
  for (const [id, options] of Object.entries(table)) {
    const others = Object.entries(options).filter(([name, text]) => sent[id]?.[name] !== text);
    if (others.length > 0) rest[id] = Object.fromEntries(others);
  }
  return rest;
}

/** The keys under which browsers once kept options: with an athlete's id, or for everyone at that screen. */
const ownKey = /^(ride-options|strap-sport|erg-machine|erg-pieces|erg-pacing|declined-ftps|shift|rounds)-(\d+)(-.+)?$/;
const sharedKey = /^(beeps|speech|city|progress-span|typed-sport|figures-.+|city-start-\d+)$/;

/**
 * The options in a browser's storage that the service lacks, and all the keys that held options.
 * @param {[key: string, text: string][]} stored
 * @param {OptionTable} kept What the service has, with a row for every athlete.
 */
export function formerOptions(stored, kept) {
  /** @type {OptionTable} */
  const table = {};
  const former = stored.filter(([key]) => ownKey.test(key) || sharedKey.test(key));
  for (const [key, text] of former.filter(([, text]) => isJson(text))) {
    const [, stem = key, owner, suffix = ""] = ownKey.exec(key) ?? [];
    for (const id of owner ? [owner] : Object.keys(kept)) {
      if (kept[id] && !kept[id][stem + suffix]) table[id] = { ...table[id], [stem + suffix]: text };
    }
  }
  return { table, keys: former.map(([key]) => key) };
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    return false;
  }
}
