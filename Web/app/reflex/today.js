// The coach's start: today's class, and each group's.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { counted, formatDate } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { button, card as titledCard, emptyState } from "../lib/ui.js";
import { boardCard } from "./board-card.js";
import { askForNames } from "./boxers.js";
import { groupName, tabbedHeader, weighInAddress } from "./parts.js";
import { askToStart } from "./start.js";
import { loadTargets } from "./targets.js";
import { todaysGroup } from "./words.js";

/** @param {HTMLElement} root */
export async function renderToday(root) {
  fill(root, tabbedHeader(""), await card());
}

/** The start page shows it too. */
export async function card() {
  const [{ groups, boxers }, session] = await Promise.all([
    api.get("/api/reflex/boxers"),
    api.get("/api/reflex/session"),
    loadTargets(),
    loadStyle("reflex/reflex.css"),
  ]);
  const open = session.turns && openClass(session, session.turns);
  const today = todaysGroup(groups, new Date());
  const equipment = await boardCard(today);
  if (boxers.length === 0) return h("div", { class: "stack reflex-today" }, open || noBoxers(), equipment);

  const weighed = boxers.filter((boxer) => today.athlete_ids.includes(boxer.athlete_id) && boxer.today_mass_kg).length;
  const suggestion = leadCard(
    "Today's class",
    groupName(today),
    describeGroup(today) + (weighed > 0 ? ` · ${weighed} weighed` : ""),
    button("Start class", () => askToStart({ group: today }), { kind: "primary", icon: "play" }),
    button("Weigh-in", weighInAddress(today.name)),
  );
  // A gym with one group has no use for a second row of the same boxers.
  const distinct = groups.filter(({ name }) => name || !groups.some((other) => other.name && other.athlete_ids.length === boxers.length));
  const groupsCard = titledCard(
    "Groups",
    h("ul", { class: "list" }, distinct.map(groupRow)),
    h("div", { class: "row" }, button("Add boxers", addBoxers, { icon: "plus" }), button("TV view", "#/reflex-tv")),
  );
  return h("div", { class: "stack reflex-today" }, open || suggestion, h("div", { class: "columns" }, groupsCard, equipment));
}

async function addBoxers() {
  if (await askForNames()) await redrawPage();
}

function noBoxers() {
  const advice = "Paste a list of names to run a class. With no board, drills run on this screen.";
  const add = button("Add boxers", addBoxers, { kind: "primary", icon: "plus" });
  return h("section", { class: "card" }, emptyState("target", "No boxers yet", advice, add, button("Try a drill", () => askToStart({}))));
}

/**
 * @param {string} label
 * @param {string} title
 * @param {string} line
 * @param {HTMLElement[]} actions
 */
function leadCard(label, title, line, ...actions) {
  const words = h("div", null, h("small", null, label), h("h2", null, title), h("p", null, line));
  return h("section", { class: "card stack reflex-lead" }, words, h("div", { class: "row" }, actions));
}

/**
 * A class that was left open on an earlier day gives way to today's.
 * @param {Api.DrillSessionView} session
 * @param {Api.DrillTurn[]} turns
 */
function openClass({ name = "", group, start = "", phase }, turns) {
  if (phase === "resting" && Date.now() - Date.parse(start) > 12 * 3600 * 1000) return undefined;
  const done = turns.filter((turn) => turn.status === "done").length;
  const line = `${name} · ${done} of ${turns.length} done`;
  return leadCard("Under way", group ?? "Class", line, button("Open class", "#/reflex/session", { kind: "primary", icon: "play" }));
}

/** @param {Api.RosterGroup} group */
function describeGroup({ athlete_ids, latest_class }) {
  return `${counted(athlete_ids.length, "boxer")} · ${latest_class?.name ?? "Standard test"}`;
}

/** @param {Api.RosterGroup} group */
function groupRow(group) {
  const last = group.latest_start && h("small", null, ` on ${formatDate(group.latest_start)}`);
  return h(
    "li",
    null,
    h("div", { class: "grow" }, h("h3", null, groupName(group)), h("small", null, describeGroup(group)), last),
    button("Weigh", weighInAddress(group.name), { kind: "quiet" }),
    button(`Start ${groupName(group)}`, () => askToStart({ group }), { icon: "play", iconOnly: true }),
  );
}
