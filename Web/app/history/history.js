// A month's calendar with weekly totals, and its activities as a list.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { formatDistance, formatDuration, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { showError } from "../lib/toast.js";
import { button, card, emptyState, notice, pageHeader, select } from "../lib/ui.js";
import { powerZone } from "../lib/zones.js";
import { addDays, addMonths, formatDay } from "./days.js";
import { activityBadges, activityTime, activityTitle, storageNotice } from "./labels.js";

/** @typedef {import("./labels.js").Summary} Summary */

/**
 * @param {HTMLElement} root
 * @param {import("../lib/page.js").Params} params
 * @param {AbortSignal} signal
 */
export async function render(root, params, signal) {
  const [storage, { activities: newest }] = await Promise.all([
    api.get("/api/storage"),
    api.get("/api/activities", { limit: 1 }),
    loadStyle("history/history.css"),
  ]);
  const importing = () => button("Import", "#/transfer", { icon: "upload" });
  if (newest.length === 0) {
    const text =
      "Each ride appears here from its first second. You can also bring your rides from Strava, Garmin or Zwift.";
    const start = button("Start a ride", "#/", { kind: "primary" });
    const empty = emptyState("calendar", "No rides yet", text, start, importing());
    fill(root, pageHeader("History"), storageNotice(storage), empty);
    return;
  }

  const asked = params.query.get("month") ?? "";
  let month = /^[12]\d{3}-(0[1-9]|1[0-2])$/.test(asked) ? asked : newest[0].day.slice(0, 7);
  const [grid, list] = [h("div"), h("div", { class: "stack" })];
  const chooser = monthChooser(month, storage.today, show);

  /** @param {string} wanted */
  async function show(wanted) {
    month = wanted;
    chooser.set(wanted);
    const to = addDays(`${addMonths(wanted, 1)}-01`, -1);
    /** @type {{ weeks: Summary[], earlier_day?: string }} */
    const { weeks, earlier_day: earlier } = await api.get("/api/calendar", { from: `${wanted}-01`, to });
    if (wanted !== month || signal.aborted) return;
    history.replaceState(null, "", `#/history?month=${wanted}`);
    fill(grid, calendar(weeks, wanted, storage.today));
    const own = weeks.flatMap((week) => week.activities).filter(({ day }) => day.startsWith(wanted));
    const rows = h("div", { class: "list" }, own.reverse().map(activityRow));
    const title = (/** @type {string} */ day) => formatDay(day, { month: "long", year: "numeric" });
    const nothing = h("p", { class: "muted" }, "Nothing in this month.");
    const goBack = earlier && button(`Earlier: ${title(earlier)}`, `#/history?month=${earlier.slice(0, 7)}`);
    fill(list, card(title(`${wanted}-01`), own.length ? rows : nothing, goBack));
  }

  await show(month);
  onEvent("rides", () => show(month).catch(showError), signal);
  const sheet = h("section", { class: "card stack" }, chooser.element, grid);
  fill(root, pageHeader("History", importing()), storageNotice(storage), zoneNotice(storage), sheet, list);
}

/** @param {{ utc_offset_s: number }} storage */
function zoneNotice(storage) {
  if (storage.utc_offset_s === -60 * new Date().getTimezoneOffset()) return false;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const text = `Days follow the clock of the computer that runs Watthouse, which is in another time zone. To change that, run “sudo timedatectl set-timezone ${zone}” there and restart Watthouse.`;
  return notice("info", text);
}

/**
 * @param {string} first
 * @param {string} today
 * @param {(month: string) => unknown} onChange
 */
function monthChooser(first, today, onChange) {
  const chosen = () => `${year.value}-${month.value}`;
  const months = Array.from({ length: 12 }, (_, index) => addMonths("2000-01", index));
  const month = select(
    months.map((each) => [each.slice(5), formatDay(`${each}-01`, { month: "short" })]),
    undefined,
    () => onChange(chosen()),
  );
  const year = select([], undefined, () => onChange(chosen()));
  month.setAttribute("aria-label", "Month");
  year.setAttribute("aria-label", "Year");

  /** @param {string} value */
  function set(value) {
    const recent = Array.from({ length: 25 }, (_, back) => String(parseInt(today) - back));
    const years = [...new Set([...recent, value.slice(0, 4)])].sort().reverse();
    fill(
      year,
      years.map((each) => h("option", null, each)),
    );
    [year.value, month.value] = value.split("-");
  }

  /** @type {(label: string, name: "back" | "next", count: number) => HTMLElement} */
  const step = (label, name, count) =>
    button(label, () => void Promise.resolve(onChange(addMonths(chosen(), count))).catch(showError), {
      icon: name,
      iconOnly: true,
    });
  set(first);
  const parts = [step("Month before", "back", -1), month, year, step("Month after", "next", 1)];
  return { element: h("div", { class: "month-chooser" }, parts), set };
}

/**
 * @param {Summary[]} weeks
 * @param {string} month
 * @param {string} today
 */
function calendar(weeks, month, today) {
  const daysOf = (/** @type {Summary} */ week) => [0, 1, 2, 3, 4, 5, 6].map((n) => addDays(week.monday, n));
  const names = [...daysOf(weeks[0]).map((day) => formatDay(day, { weekday: "short" })), "Week"];
  const rows = weeks.map((week) => {
    const cells = daysOf(week).map((day) => {
      const own = week.activities.filter((/** @type {Summary} */ activity) => activity.day === day);
      const attributes = { class: !day.startsWith(month) && "outside", "aria-current": day === today ? "date" : null };
      return h("td", attributes, h("time", { datetime: day }, Number(day.slice(8))), own.map(calendarEntry));
    });
    const totals = week.count > 0 && [
      h("b", null, hoursAndMinutes(week.moving_s)),
      isKnown(week.load) && h("span", null, `Load ${formatNumber(week.load)}`),
      isKnown(week.distance_m) && h("span", null, formatDistance(week.distance_m)),
    ];
    return h("tr", null, cells, h("td", { class: "week-total" }, totals));
  });
  const head = h(
    "tr",
    null,
    names.map((name) => h("th", { scope: "col" }, name)),
  );
  return h("table", { class: "calendar" }, h("thead", null, head), h("tbody", null, rows));
}

/** @param {number} seconds */
function hoursAndMinutes(seconds) {
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** @param {Summary} activity */
function zoneStyle({ intensity }) {
  return { "--zone": `var(${isKnown(intensity) ? powerZone(intensity).color : "--line-strong"})` };
}

/** @param {Summary} activity */
function calendarEntry(activity) {
  const label = `${activityTitle(activity)}, ${formatDuration(activity.moving_s)}`;
  return h(
    "a",
    { href: `#/activities/${activity.id}`, style: zoneStyle(activity), title: label, "aria-label": label },
    h("b", null, hoursAndMinutes(activity.moving_s)),
    h("span", { class: "truncate" }, activityTitle(activity)),
  );
}

/** @param {Summary} activity */
function activityRow(activity) {
  const figures = [
    formatDuration(activity.moving_s),
    isKnown(activity.distance_m) && formatDistance(activity.distance_m),
    activity.average_power_w > 0 && formatNumber(activity.average_power_w, 0, "W"),
    isKnown(activity.load) && `Load ${formatNumber(activity.load)}`,
  ];
  const zone = isKnown(activity.intensity) && ` · ${powerZone(activity.intensity).name}`;
  const title = h(
    "div",
    { class: "row" },
    h("b", { class: "truncate" }, activityTitle(activity)),
    activityBadges(activity),
  );
  return h(
    "a",
    { class: "activity-row", href: `#/activities/${activity.id}`, style: zoneStyle(activity) },
    h(
      "div",
      { class: "grow" },
      h("div", null, title, h("small", null, activityTime(activity), zone)),
      h("span", { class: "muted" }, figures.filter(Boolean).join(" · ")),
    ),
    icon("next"),
  );
}
