// Calls the service. Routes, parameters, bodies and answers have the types of docs/openapi.json, which
// Tools/api-types declares under `Api`.

/** @typedef {Record<string, string | number | boolean | null | undefined>} RouteParameters */

/**
 * The parameters of a route, which may be left out if it needs none.
 * @template Given
 * @typedef {{} extends Given ? [parameters?: Given] : [parameters: Given]} ParameterList
 */

/**
 * @template {Record<keyof Routes, { parameters: unknown, answer: unknown }>} Routes
 * @typedef {<Route extends keyof Routes>(route: Route,
 *   ...rest: ParameterList<Routes[Route]["parameters"]>) => Promise<Routes[Route]["answer"]>} CallWithoutBody
 */

/**
 * @template {Record<keyof Routes, { parameters: unknown, body: unknown, answer: unknown }>} Routes
 * @typedef {<Route extends keyof Routes>(route: Route, body: Routes[Route]["body"],
 *   ...rest: ParameterList<Routes[Route]["parameters"]>) => Promise<Routes[Route]["answer"]>} CallWithBody
 */

/** A refusal or a failure. Its message is meant for the user. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the service did not answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Goes with every request, unless its own parameters name another athlete.
 * @type {{ athlete_id?: number }}
 */
export const standingQuery = {};

/**
 * @param {string} route
 * @param {RouteParameters} [parameters] Those that the route names in braces go there, and the rest in the query.
 */
function address(route, parameters) {
  /** @type {RouteParameters} */
  const rest = { ...standingQuery, ...parameters };
  const path = route.replace(/\{(\w+)\}/g, (_, name) => {
    const segment = encodeURIComponent(String(rest[name]));
    delete rest[name];
    return segment;
  });
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    if (value !== undefined && value !== null) query.set(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

/**
 * The address of a route, for a link or a download.
 * @template {keyof Api.Routes["get"]} Route
 * @param {Route} route
 * @param {ParameterList<Api.Routes["get"][Route]["parameters"]>} rest
 */
export function apiUrl(route, ...rest) {
  return address(route, /** @type {RouteParameters | undefined} */ (rest[0]));
}

/**
 * Gives the answer's JSON or text, or undefined if it has none.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body] A file goes as it is, and anything else as JSON.
 */
async function call(method, url, body) {
  const options =
    body === undefined || body instanceof Blob
      ? { method, body }
      : { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch (error) {
    throw new ApiError("Watthouse does not answer. Check the network and that it is running.", 0);
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? JSON.parse(text) : text || undefined;
  if (response.ok) return answer;
  throw new ApiError(answer?.error ?? response.statusText, response.status);
}

/** @param {string} method */
const withBody =
  (method) => (/** @type {unknown} */ route, /** @type {unknown} */ body, /** @type {unknown[]} */ ...rest) =>
    call(method, address(String(route), /** @type {RouteParameters} */ (rest[0])), body);

/** @param {string} method */
const withoutBody =
  (method) => (/** @type {unknown} */ route, /** @type {unknown[]} */ ...rest) =>
    call(method, address(String(route), /** @type {RouteParameters} */ (rest[0])));

/**
 * As in `api.get("/api/workouts/{id}", { id })` and `api.put("/api/workouts/{id}", body, { id })`. They throw `ApiError`.
 * @type {{ get: CallWithoutBody<Api.Routes["get"]>, delete: CallWithoutBody<Api.Routes["delete"]>,
 *   post: CallWithBody<Api.Routes["post"]>, put: CallWithBody<Api.Routes["put"]>,
 *   patch: CallWithBody<Api.Routes["patch"]> }}
 */
export const api = {
  get: withoutBody("GET"),
  post: withBody("POST"),
  put: withBody("PUT"),
  patch: withBody("PATCH"),
  delete: withoutBody("DELETE"),
};
