// Asks for a class's drill, boxers and board, and opens it. It offers what the group last did.

import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { field, notice, segmented, select, toggle } from "../lib/ui.js";
import { boardFields, offerBoard } from "./board-choice.js";
import { groupName } from "./parts.js";
import { describePlan, todaysGroup } from "./words.js";

/** @typedef {{ name: string, plan: Api.DrillPlan, about?: string }} Drill */

/** The time from one turn to the next, where they follow by themselves. */
export const changeoverS = 10;

/** @param {{ group?: { name?: string }, drill?: Drill, athleteIds?: number[] }} wish */
export async function askToStart(wish) {
  const [{ boxers, groups }, library, session] = await Promise.all([
    api.get("/api/reflex/boxers"),
    api.get("/api/reflex/drills"),
    api.get("/api/reflex/session"),
  ]);
  let group = groups.find(({ name }) => wish.group && name === wish.group.name) ?? todaysGroup(groups, new Date());
  const last = group.latest_class ?? todaysGroup(groups, new Date()).latest_class;

  /** @type {Drill[]} */
  const drills = [...library.built_in, ...library.drills];
  const wanted = wish.drill ?? group.latest_class ?? drills[0];
  const named = drills.filter(({ name }) => name === wanted.name);
  const offered = named.find(({ plan }) => JSON.stringify(plan) === JSON.stringify(wanted.plan)) ?? named[0] ?? drills[0];
  const drill = select(drills.map(({ name }, index) => [String(index), name]), String(drills.indexOf(offered)), describe);
  const about = h("small");
  function describe() {
    const chosen = drills[Number(drill.value)];
    fill(about, `${chosen.about ?? ""} ${describePlan(chosen.plan)}.`);
  }
  describe();

  // A set keeps the order in which boxers are chosen, which becomes the queue's.
  let queue = new Set(wish.athleteIds ?? group.athlete_ids);
  const [chips, count] = [h("div", { class: "reflex-chips" }), h("h3")];
  function drawChips() {
    const tell = () => fill(count, counted(queue.size, "boxer"));
    const shown = boxers.filter(({ athlete_id: id }) => group.athlete_ids.includes(id) || queue.has(id));
    const chip = (/** @type {Api.Boxer} */ { athlete_id: id, name }) => {
      const element = h("button", { type: "button", "aria-pressed": queue.has(id) }, name);
      element.addEventListener("click", () => {
        if (!queue.delete(id)) queue.add(id);
        element.setAttribute("aria-pressed", String(queue.has(id)));
        tell();
      });
      return element;
    };
    fill(chips, shown.map(chip));
    tell();
  }
  drawChips();
  const groupChoice = segmented("Group", groups.map((each, index) => [String(index), groupName(each)]), String(groups.indexOf(group)), (index) => {
    group = groups[Number(index)];
    queue = new Set(group.athlete_ids);
    drawChips();
  });

  let followsOn = last ? last.changeover_s !== undefined : true;
  const board = boardFields(await offerBoard(last?.device));
  const waiting = session.turns?.filter(({ status }) => status === "waiting").length ?? 0;
  const fields = [
    waiting > 0 && notice("warning", `This ends the open class, in which ${counted(waiting, "boxer waits", "boxers wait")}.`),
    h("div", { class: "reflex-choices" }, field("Drill", drill), board.kind),
    about,
    board.details,
    boxers.length > 0 && [groups.length > 1 && groupChoice, count, chips],
    boxers.length > 1 && toggle("Turns follow by themselves", followsOn, (isOn) => void (followsOn = isOn)),
  ];

  async function start() {
    const { name, plan } = drills[Number(drill.value)];
    const ids = boxers.length > 0 ? [...queue] : [currentAthlete().id];
    await api.post("/api/reflex/session", {
      name,
      plan,
      athlete_ids: ids,
      device: board.device(),
      group: group.name,
      changeover_s: followsOn ? changeoverS : undefined,
      starts_now: false,
    });
    board.keep();
    location.hash = "#/reflex/session";
  }
  await formDialog("Start a class", fields, start, { label: "Start" });
}
