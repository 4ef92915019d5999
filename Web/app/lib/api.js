// Calls the service. Every request names the current athlete, unless its query names another.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** A refusal or a failure. Its message is meant for the user. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the service did not answer.
   * @param {any} [body] The answer's JSON.
   */
  constructor(message, status, body) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

/** @type {Query} */
export const standingQuery = {};

/**
 * The address of a route, for a link or a download.
 * @param {string} path Like `/api/workouts`.
 * @param {Query} [query]
 */
export function apiUrl(path, query = {}) {
  const url = new URL(path, location.href);
  const standing = url.searchParams.has("athlete_id") ? {} : standingQuery;
  for (const [name, value] of Object.entries({ ...standing, ...query })) {
    if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
  }
  return url.pathname + url.search;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body A file or a string goes as it is, and anything else as JSON.
 * @param {Query} [query]
 * @returns {Promise<any>} The answer's JSON or text; undefined if it has none.
 */
async function call(method, path, body, query) {
  const isRaw = body === undefined || body instanceof Blob || typeof body === "string";
  const options = isRaw
    ? { method, body: /** @type {BodyInit | undefined} */ (body) }
    : { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, text;
  try {
    response = await fetch(apiUrl(path, query), options);
    text = await response.text();
  } catch (error) {
    throw new ApiError("Watthouse does not answer. Check the network and that it is running.", 0);
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? JSON.parse(text) : text || undefined;
  if (response.ok) return answer;
  throw new ApiError(answer?.error ?? response.statusText, response.status, answer);
}

/** @param {string} method */
function withBody(method) {
  return (
    /** @type {string} */ path,
    /** @type {unknown} */ body = {},
    /** @type {Query} */ query = {},
  ) => call(method, path, body, query);
}

/** @param {string} method */
function withoutBody(method) {
  return (/** @type {string} */ path, /** @type {Query} */ query = {}) =>
    call(method, path, undefined, query);
}

/** `api.get(path, query)`, `api.post(path, body, query)` and so on. They throw `ApiError`. */
export const api = {
  get: withoutBody("GET"),
  post: withBody("POST"),
  put: withBody("PUT"),
  patch: withBody("PATCH"),
  delete: withoutBody("DELETE"),
};
