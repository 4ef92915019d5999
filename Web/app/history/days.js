// Calendar days as the API writes them, like `2024-03-31`, and whole days since 1970 for charts.

const dayMs = 86400000;

/** @param {string} day */
export const dayNumber = (day) => Math.round(Date.parse(day) / dayMs);

/** @param {number} number */
export const dayText = (number) => new Date(Math.round(number) * dayMs).toISOString().slice(0, 10);

/** @type {(day: string, count: number) => string} */
export const addDays = (day, count) => dayText(dayNumber(day) + count);

/**
 * @param {string} month Like `2024-03`.
 * @param {number} count
 */
export function addMonths(month, count) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
export const formatDay = (day, parts) => new Date(day).toLocaleDateString([], { ...parts, timeZone: "UTC" });

/**
 * The parts of a chart's data that make its x axis a stretch of days.
 * @param {string} from
 * @param {string} to
 */
export function dayAxis(from, to) {
  const [first, last] = [dayNumber(from), dayNumber(to)];
  const isLong = last - first > 400;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = { day: "numeric", month: "short", year: isLong ? "2-digit" : undefined };
  const days = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const starts = days.filter((day) => dayText(day).endsWith(last - first > 1200 ? "-01-01" : "-01"));
  return {
    xRange: /** @type {[number, number]} */ ([first - 0.5, last + 0.5]),
    xTicks: starts.length > 2 ? starts : undefined,
    formatX: (/** @type {number} */ day) => formatDay(dayText(day), parts),
  };
}
