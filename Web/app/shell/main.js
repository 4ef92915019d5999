// Starts the app: the frame, the event stream, the athlete, then the first page.

import { api, ApiError } from "../lib/api.js";
import { athleteChanges, refreshAthletes } from "../lib/athlete.js";
import { h } from "../lib/dom.js";
import { onEvent, startEvents } from "../lib/events.js";
import { loadOptions, syncOptions } from "../lib/options.js";
import { setPageDrawer } from "../lib/page.js";
import { unlockSpeech } from "../lib/speech.js";
import { showError } from "../lib/toast.js";
import { divertDownloads } from "./downloads.js";
import { athleteSwitch, brand, navigation } from "./navigation.js";
import { main, showPage } from "./router.js";
import { runningRideBar } from "./running.js";

async function start() {
  const offline = h(
    "div",
    { class: "offline", role: "alert", hidden: true },
    "Reconnecting to Watthouse. Recording goes on without this screen.",
  );
  const top = h("header", { class: "top-bar" }, brand(), athleteSwitch());
  document.body.prepend(offline, top, navigation(), runningRideBar(), main);

  addEventListener("unhandledrejection", (event) => {
    showError(event.reason);
    if (event.reason instanceof ApiError) event.preventDefault();
  });
  // A file dropped beside a drop zone would otherwise replace the app.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (/** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files"))
        event.preventDefault();
    });
  }
  for (const type of ["click", "keydown"]) addEventListener(type, unlockSpeech, { capture: true });
  divertDownloads();
  onEvent("connection", ({ online }) => {
    offline.hidden = online;
    // If the token was replaced, the service's own page says how to get in again.
    if (!online) api.get("/api/service").catch(({ status }) => status === 401 && location.reload());
  });
  onEvent("reconnect", refreshAthletes);
  onEvent("reconnect", syncOptions);
  onEvent("options", syncOptions);

  await Promise.all([startEvents(), refreshAthletes().catch(showError), loadOptions()]);
  setPageDrawer(showPage);
  addEventListener("hashchange", showPage);
  // Another screen may have added an athlete, or set an FTP.
  addEventListener("hashchange", () => refreshAthletes().catch(() => undefined));
  athleteChanges.addEventListener("switch", showPage);
  showPage();
}

start();
