// Holds up a page's requests, events and page changes by seeded amounts, as poor Wi-Fi and a busy
// tablet would, so that a race shows on most runs and not on one in fifty.

/** @param {number} seed */
window.lag = (seed) => {
  let state = seed;
  /** @param {number} longestMs */
  const wait = (longestMs) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return new Promise((done) => setTimeout(done, (longestMs * state) / 2 ** 32));
  };

  const send = fetch;
  window.fetch = async (...request) => {
    await wait(200);
    const response = await send(...request);
    await wait(200);
    return response;
  };

  // Events come late, but in order.
  let queue = Promise.resolve();
  const listen = EventTarget.prototype.addEventListener;
  EventSource.prototype.addEventListener = function (name, listener) {
    listen.call(this, name, (event) => {
      queue = Promise.all([queue, wait(400)]).then(() => listener(event));
    });
  };

  // The old page stays a while, or goes at the worst moment: just as the next key or tap comes.
  /** @type {HashChangeEvent[]} */
  const changes = [];
  const changePage = () => changes.splice(0).forEach((change) => dispatchEvent(change));
  addEventListener("hashchange", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    changes.push(new HashChangeEvent("hashchange", event));
    wait(400).then(changePage);
  });
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, changePage, true);
};
