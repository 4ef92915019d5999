// Reports the JSON that a page sends and receives, for api_contract.py to check. Of messages that differ only in their
// numbers, the first is enough.

(() => {
  const seen = new Set();
  /** @param {string} text */
  const report = (kind, name, text) => {
    const outline = `${kind} ${name} ${text.replace(/\d+/g, "0")}`;
    if (!seen.has(outline)) window.reportTraffic(kind, name, text).catch(() => undefined);
    seen.add(outline);
  };

  const send = fetch;
  window.fetch = async (url, options = {}) => {
    const name = `${options.method ?? "GET"} ${url}`;
    if (typeof options.body === "string") report("request", name, options.body);
    const response = await send(url, options);
    if (response.headers.get("Content-Type") === "application/json") {
      response.clone().text().then((text) => report(String(response.status), name, text), () => undefined);
    }
    return response;
  };

  const listen = EventSource.prototype.addEventListener;
  EventSource.prototype.addEventListener = function (name, listener) {
    listen.call(this, name, (event) => {
      report("event", name, event.data);
      listener(event);
    });
  };
})();
