// The history: a month, a year, or the activities that match a search. The address holds which.

import { typeInActivity } from "../activity/forms.js";
import { pastFtpReminder } from "../athletes/past-ftps.js";
import { api } from "../lib/api.js";
import { words } from "../lib/areas.js";
import { fill, h, loadStyle, noteFocus } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { storageNotice } from "../lib/storage-notice.js";
import { showError } from "../lib/toast.js";
import { button, emptyState, notice, pageHeader } from "../lib/ui.js";
import { monthView } from "./month.js";
import { searchBar, searchView } from "./search.js";
import { addressOf, isSearch, readView } from "./view.js";
import { yearView } from "./year.js";

/** @typedef {import("./view.js").View} View */

/** @type {import("../lib/page.js").Render} */
export async function render(root, params, signal) {
  const [storage, { activities: newest, sports }, year, reminder] = await Promise.all([
    api.get("/api/storage"),
    api.get("/api/activities", { limit: 1 }),
    api.get("/api/year"),
    pastFtpReminder(),
    loadStyle("history/history.css"),
  ]);
  const { today } = storage;
  const importing = () => button("Import", "#/transfer", { icon: "upload" });
  if (newest.length === 0) {
    const { session } = words();
    const text = `Each ${session} appears here from its first second. You can also bring your history from Strava, Garmin or Zwift.`;
    const actions = [button(`Start a ${session}`, "#/", { kind: "primary" }), importing(), button("Type one in", () => typeInActivity(today))];
    fill(root, pageHeader("History"), storageNotice(storage), emptyState("calendar", `No ${session}s yet`, text, actions));
    return;
  }

  let view = readView(params.query, newest[0].day.slice(0, 7));
  const years = Array.from({ length: year.year - (year.first_year ?? year.year) + 1 }, (_, back) => year.year - back);
  const body = h("div", { class: "stack history" });

  /** @param {Partial<View>} changes */
  async function show(changes) {
    const wanted = (view = { ...view, ...changes });
    const content = await (isSearch(wanted) ? searchView(wanted) : (wanted.isYear ? yearView : monthView)(wanted.month, today, go));
    if (wanted !== view || signal.aborted) return;
    history.replaceState(null, "", addressOf(wanted));
    const restoreFocus = noteFocus(body);
    fill(body, content);
    restoreFocus();
  }

  /** @type {(changes: Partial<View>) => void} */
  const go = (changes) => void show(changes).catch(showError);
  await show({});
  onEvent("rides", () => go({}), signal);
  fill(
    root,
    pageHeader("History", button("Add", () => typeInActivity(today), { icon: "plus" }), importing()),
    storageNotice(storage),
    timeZoneNotice(storage),
    reminder,
    searchBar(view, sports, years, go),
    body,
  );
}

/** @param {Api.StorageState} storage */
function timeZoneNotice(storage) {
  if (storage.utc_offset_s === -60 * new Date().getTimezoneOffset()) return false;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const text = `Days follow the clock of the computer that runs Watthouse, which is in another time zone. To change that, run “sudo timedatectl set-timezone ${zone}” there and restart Watthouse.`;
  return notice("info", text);
}
