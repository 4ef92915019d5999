// A running ride, kept up to date from the service's events.

import { api, ApiError } from "../lib/api.js";
import { onEvent } from "../lib/events.js";

/**
 * @typedef {Api.RideStatus} Status
 * @typedef {Api.WholeRide} Ride
 * @typedef {Api.Routes["post"]["/api/rides/{id}/commands"]["body"]} Command
 *
 * @typedef {object} Feed
 * @property {Ride} ride
 * @property {(listener: (ride: Ride) => void) => void} onChange Calls it now, and after each change.
 * @property {(command: Command) => Promise<unknown>} send
 */

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(ending: { activityId?: string, isInterrupted?: boolean }) => void} onEnd
 *   Called once, when the ride is found not to be running.
 * @returns {Promise<Feed | undefined>}
 */
export async function followRide(id, signal, onEnd) {
  /** @type {Ride | undefined} */
  let ride;
  /** @type {((ride: Ride) => void)[]} */
  const listeners = [];
  // The changes that came while the ride was being read.
  /** @type {((ride: Ride) => void)[] | undefined} */
  let held;
  let isOver = false;

  /** @param {Parameters<typeof onEnd>[0]} ending */
  function end(ending) {
    if (!isOver && !signal.aborted) onEnd(ending);
    isOver = true;
  }

  /** @param {(ride: Ride) => void} change */
  function apply(change) {
    if (held) held.push(change);
    if (held || !ride || isOver) return;
    change(ride);
    for (const listener of listeners) listener(ride);
  }

  async function fetchRide() {
    const { running, interrupted } = await api.get("/api/rides");
    if (running.some((each) => each.id === id)) return api.get("/api/rides/{id}", { id });
    const isInterrupted = interrupted.some((each) => each.id === id);
    const neverBegan = ride?.status.state === "waiting" && ride.status.elapsed_s === 0;
    end({ activityId: neverBegan ? undefined : id, isInterrupted });
  }

  function read() {
    if (held) return undefined;
    held = [];
    const settle = (/** @type {Ride | undefined} */ fresh) => {
      const changes = held ?? [];
      [ride, held] = [fresh ?? ride, undefined];
      apply((current) => changes.forEach((change) => change(current)));
    };
    return fetchRide().then(settle, (error) => {
      settle(undefined);
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      end({ activityId: id });
    });
  }

  /** @type {<Name extends "ride" | "power" | "plan" | "sample">(name: Name, change: (ride: Ride, data: Api.Events[Name]) => unknown) => void} */
  const follow = (name, change) =>
    onEvent(name, (data) => data.id === id && apply((current) => change(current, data)), signal);
  follow("ride", (current, { status, devices, warning }) =>
    Object.assign(current, { status, devices, warning }),
  );
  follow("power", ({ status }, { power_w, power_3s_w }) => Object.assign(status, { power_w, power_3s_w }));
  follow("plan", (current, { plan }) => Object.assign(current, { plan }));
  follow("sample", ({ samples }, sample) =>
    sample.index > samples.length ? read() : (samples[sample.index] = sample),
  );
  onEvent(
    "rides",
    (data) => {
      if (data.id !== id) return;
      if (data.state === "ended") end({ activityId: data.activity_id });
      if (data.state === "interrupted") end({ isInterrupted: true });
    },
    signal,
  );
  onEvent("reconnect", read, signal);

  await read();
  if (!ride || isOver || signal.aborted) return undefined;
  return {
    get ride() {
      return /** @type {Ride} */ (ride);
    },
    onChange(listener) {
      listeners.push(listener);
      if (ride) listener(ride);
    },
    send: (command) => api.post("/api/rides/{id}/commands", command, { id }),
  };
}

/**
 * The same feed, whose listeners hear nothing once the signal has aborted.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 * @returns {Feed}
 */
export function feedUntil(feed, signal) {
  return {
    get ride() {
      return feed.ride;
    },
    onChange: (listener) => feed.onChange((ride) => signal.aborted || listener(ride)),
    send: feed.send,
  };
}
