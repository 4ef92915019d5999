// What a plan is made from, and the dialogs that change it as a whole.

import { api, apiUrl } from "../lib/api.js";
import { addDays, formatDay } from "../lib/days.js";
import { formDialog, openDialog } from "../lib/dialog.js";
import { h, setText } from "../lib/dom.js";
import { formatDuration } from "../lib/format.js";
import { button, field, segmented, select } from "../lib/ui.js";

const lengths = [0, 20, 30, 45, 60, 75, 90, 120, 150, 180, 240, 300];
const aMonday = "2024-01-01";

/**
 * The fields of a plan, and a function that saves them.
 * @param {Api.PlanReport} report
 */
export function planFields({ plan, today }) {
  const upcoming = plan?.event && plan.event > today ? plan : undefined;
  // The service judges the date, so that a refusal gives its cause.
  const date = h("input", { type: "date", value: upcoming?.event ?? addDays(today, 84) });
  const name = h("input", { maxlength: 100, value: upcoming?.event_name, placeholder: "Optional" });
  const event = h("div", { class: "pairs" }, field("Date of the event", date), field("Its name", name));
  /** @param {string} goal */
  const choose = (goal) => Object.assign(event, { hidden: goal !== "event" });
  const goal = upcoming ? "event" : "fitter";
  choose(goal);

  const sum = h("small");
  const minutes = () => days.map(({ value }) => Number(value));
  const showSum = () => {
    const seconds = 60 * minutes().reduce((all, one) => all + one);
    setText(sum, seconds > 0 ? `Up to ${formatDuration(seconds)} a week. The coach uses only what you are ready for.` : "Give at least one day some time.");
  };
  /** @type {HTMLSelectElement[]} */
  const days = (plan?.minutes ?? [0, 60, 0, 60, 0, 90, 60]).map((free) => {
    const values = [...new Set([...lengths, free])].sort((one, other) => one - other);
    return select(values.map((value) => [String(value), value ? formatDuration(60 * value) : "None"]), String(free), showSum);
  });
  showSum();
  const weekdays = days.map((control, index) => field(formatDay(addDays(aMonday, index), { weekday: "long" }), control));
  return {
    fields: [
      segmented("Goal", [["fitter", "Get fitter"], ["event", "Train for an event"]], goal, choose),
      event,
      h("h3", null, "How much time is free on each day?"),
      h("div", { class: "plan-minutes" }, weekdays),
      sum,
    ],
    save() {
      if (!event.hidden && !date.value) throw new Error("give the date of the event");
      return api.put("/api/plan", { minutes: minutes(), ...(event.hidden ? {} : { event: date.value, event_name: name.value }) });
    },
  };
}

/**
 * @param {string} today
 * @param {(report: Api.PlanReport) => void} show
 */
export function markAbsence(today, show) {
  /** @type {string} */
  let kind = "ill";
  const [first, last] = [today, addDays(today, 6)].map((value) => h("input", { type: "date", required: true, value }));
  const fields = [
    segmented("Why", [["ill", "Ill"], ["away", "Away"], ["back", "Back to training"]], kind, (chosen) => (kind = chosen)),
    h("div", { class: "pairs" }, field("First day", first), field("Last day", last)),
    h("small", null, "Missed work is not made up. After an illness the first days are gentle. “Back to training” gives these days back to the coach."),
  ];
  return formDialog("Ill or away", fields, async () => {
    const [day, until] = [first.value, last.value];
    show(await (kind === "back" ? api.delete("/api/plan/days/{day}", { day, until }) : api.put("/api/plan/days/{day}", { kind, until }, { day })));
  });
}

export async function showFeed() {
  const { link } = await api.get("/api/service");
  const path = apiUrl("/api/plan.ics");
  const address = new URL(path, link ?? location.origin);
  const token = link && new URL(link).searchParams.get("token");
  if (token) address.searchParams.set("token", token);
  const reach = token
    ? "The calendar app must be on your network. Whoever has this address can use Watthouse."
    : "The calendar app must be able to reach this machine.";
  openDialog(
    "Your plan in a calendar",
    h("p", null, "Subscribe to this address, and your calendar follows the plan as it changes."),
    h("input", { readonly: true, value: address.href, "aria-label": "The feed’s address", onfocus: (/** @type {FocusEvent} */ event) => /** @type {HTMLInputElement} */ (event.target).select() }),
    h("small", null, reach),
    h("footer", null, button("Download as it stands", path, { icon: "download", download: true })),
  );
}
