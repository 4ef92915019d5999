// The mean time of training in a week.

import { dayNumber } from "../lib/days.js";

/**
 * The weeks before a newcomer's first activity do not count against them.
 * @param {Pick<Api.ProgressReport, "weeks" | "from" | "to" | "fitness_before">} progress
 */
export function weeklySeconds({ weeks, from, to, fitness_before: before }) {
  const seconds = weeks.reduce((sum, week) => sum + (week.moving_s ?? 0), 0);
  // The first week is given whole, so it counts from its Monday.
  const first = (before > 0 ? weeks[0] : weeks.find((week) => week.moving_s))?.monday ?? from;
  return (seconds * 7) / Math.max(dayNumber(to) - dayNumber(first) + 1, 7);
}
