// Calendar days as the API writes them, like `2024-03-31`, and whole days since 1970 for charts.

/** @typedef {{ from: string, to: string }} Period Both days are in it. */

const dayMs = 86400000;

/** @param {string} day */
export const dayNumber = (day) => Math.round(Date.parse(day) / dayMs);

/** @param {number} number */
export const dayText = (number) => new Date(Math.round(number) * dayMs).toISOString().slice(0, 10);

/** @type {(day: string, count: number) => string} */
export const addDays = (day, count) => dayText(dayNumber(day) + count);

/** @param {string} day Monday gives 0. */
export const weekdayIndex = (day) => (new Date(day).getUTCDay() + 6) % 7;

/**
 * @param {string} month Like `2024-03`.
 * @param {number} count
 */
export function addMonths(month, count) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** @param {string} month */
export const lastDayOf = (month) => addDays(`${addMonths(month, 1)}-01`, -1);

/** The API knows no day before this one. */
const earliest = (/** @type {string} */ day) => [day, "1970-01-01"].sort()[1];

/**
 * As many days, ending just before it.
 * @param {Period} period
 */
export function periodBefore({ from, to }) {
  return { from: earliest(addDays(from, dayNumber(from) - dayNumber(to) - 1)), to: earliest(addDays(from, -1)) };
}

/** @param {Period} period */
export function yearEarlier({ from, to }) {
  const back = (/** @type {string} */ day) => earliest(`${parseInt(day) - 1}${day.slice(4).replace("-02-29", "-02-28")}`);
  return { from: back(from), to: back(to) };
}

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
export const formatDay = (day, parts) => new Date(day).toLocaleDateString([], { ...parts, timeZone: "UTC" });

/**
 * Like `3 Mar – 31 May 2024`.
 * @param {Period} period
 */
export function formatPeriod({ from, to }) {
  const year = parseInt(from) === parseInt(to) ? undefined : "numeric";
  const [first, last] = [formatDay(from, { day: "numeric", month: "short", year }), formatDay(to, { day: "numeric", month: "short", year: "numeric" })];
  return `${first} – ${last}`;
}

/** @type {{ overDays: number, isTick: (day: string) => boolean, parts: Intl.DateTimeFormatOptions }[]} */
const tickRules = [
  { overDays: 1200, isTick: (day) => day.endsWith("-01-01"), parts: { year: "numeric" } },
  { overDays: 400, isTick: (day) => /-(01|04|07|10)-01$/.test(day), parts: { month: "short", year: "numeric" } },
  { overDays: 100, isTick: (day) => day.endsWith("-01"), parts: { month: "short" } },
  { overDays: 14, isTick: (day) => weekdayIndex(day) === 0, parts: { day: "numeric", month: "short" } },
  { overDays: 0, isTick: () => true, parts: { day: "numeric", month: "short" } },
];

/**
 * The parts of a chart's data that make its x axis a stretch of days.
 * @param {string} from
 * @param {string} to
 */
export function dayAxis(from, to) {
  const [first, last] = [dayNumber(from), dayNumber(to)];
  const days = Array.from({ length: last - first + 1 }, (_, index) => dayText(first + index));
  const { isTick, parts } = tickRules.find((rule) => days.length > rule.overDays) ?? tickRules[0];
  const year = days.length > 400 ? "numeric" : undefined;
  return {
    xRange: /** @type {[number, number]} */ ([first - 0.5, last + 0.5]),
    xTicks: days.filter(isTick).map(dayNumber),
    formatTick: (/** @type {number} */ day) => formatDay(dayText(day), parts),
    formatX: (/** @type {number} */ day) => formatDay(dayText(day), { day: "numeric", month: "short", year }),
  };
}
