// The service's events, over one stream that all of the page shares.

/** The service sends a heartbeat every 5 s, so a longer silence is a dead connection. */
const silenceLimitMs = 12000;

const bus = new EventTarget();
/** @type {Set<string>} */
const names = new Set(["heartbeat"]);
/** @type {EventSource | undefined} */
let source;
let timer = 0;
let hasMissedEvents = false;
let backgroundHolds = 0;

/**
 * The service's events, and two that come from the page itself. `reconnect` follows a gap in the
 * stream, so read the state afresh.
 * @typedef {Api.Events & { reconnect: {}, connection: { online: boolean } }} Events
 */

/**
 * Calls the handler with each event's data, until the signal aborts.
 * @template {keyof Events & string} Name
 * @param {Name} name
 * @param {(data: Events[Name]) => unknown} handler
 * @param {AbortSignal} [signal]
 */
export function onEvent(name, handler, signal) {
  bus.addEventListener(name, (event) => handler(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
  if (!names.has(name)) source?.addEventListener(name, relay);
  names.add(name);
}

/**
 * Keeps events coming while the tab is hidden. Others let go, since a browser has only six
 * connections to a host, and an unseen page should not hold on to the rider's devices.
 * @param {AbortSignal} signal
 */
export function listenInBackground(signal) {
  if (signal.aborted) return;
  backgroundHolds += 1;
  signal.addEventListener("abort", () => (backgroundHolds -= 1));
}

/** Opens the stream. The shell calls this once, and draws the first page when it is open. */
export function startEvents() {
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && backgroundHolds === 0) disconnect();
    else if (!source) connect();
  });
  connect();
  return new Promise((done) => bus.addEventListener("connection", done, { once: true }));
}

/**
 * @param {string} name
 * @param {unknown} detail
 */
function emit(name, detail) {
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @param {Event} event */
function relay(event) {
  after(silenceLimitMs, fail);
  emit(event.type, JSON.parse(/** @type {MessageEvent} */ (event).data));
}

/**
 * @param {number} delayMs
 * @param {() => void} action
 */
function after(delayMs, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delayMs);
}

function connect() {
  after(silenceLimitMs, fail);
  source = new EventSource("/api/events");
  source.onopen = () => {
    emit("connection", { online: true });
    if (hasMissedEvents) emit("reconnect", {});
    hasMissedEvents = false;
  };
  source.onerror = fail;
  for (const name of names) source.addEventListener(name, relay);
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  source = undefined;
  hasMissedEvents = true;
}

function fail() {
  disconnect();
  emit("connection", { online: false });
  after(1000, connect);
}
