// The pace to hold and whom to race, which are kept for each machine.

import { fill, h } from "../lib/dom.js";
import { formatChange, isKnown } from "../lib/format.js";
import { formatTenths } from "../lib/pace.js";
import { option, setOption } from "../lib/options.js";
import { field, select } from "../lib/ui.js";
import { askForPace } from "./forms.js";

/** @typedef {{ two_k_offset_s?: number, pace_s?: number }} Target */
/** @typedef {{ target: Target, rival: string }} Pacing */

const offsets = [-5, -2, 0, 2, 5, 8, 10, 12, 15, 18, 20, 25];

/** @type {[string, string][]} */
const rivals = [["best", "My best"], ["boat", "A pace boat"], ["none", "No one"]];

/** @param {import("./machines.js").Machine} machine */
export function pacingFields({ discipline, two_k_pace_s: twoK, is_two_k_estimated: isEstimated }) {
  const key = `erg-pacing-${discipline.id}`;
  const read = () => option(key, /** @type {Pacing} */ ({ target: {}, rival: "best" }));
  const paceOf = (/** @type {Target} */ target) => target.pace_s ?? twoK + (target.two_k_offset_s ?? 0);
  const testName = `${((discipline.pace_distance_m ?? 500) * 4) / 1000}k`;
  const shown = (/** @type {number} */ offset) => `${isEstimated ? "≈ " : ""}${formatTenths(twoK + offset)}`;
  const element = h("div", { class: "pairs erg-pacing" });

  /** @param {Partial<Pacing>} changes */
  function change(changes) {
    setOption(key, { ...read(), ...changes });
    draw();
  }

  /** @param {string} value */
  async function chooseTarget(value) {
    if (value !== "other") return change({ target: value === "" ? {} : { two_k_offset_s: Number(value) } });
    const pace = await askForPace(paceOf(read().target), discipline.pace_distance_m);
    change(isKnown(pace) ? { target: { pace_s: pace } } : {});
  }

  function draw() {
    const { target, rival } = read();
    /** @type {[string, string][]} */
    const targets = offsets.map((offset) => [String(offset), `${shown(offset)} · ${testName} ${offset ? formatChange(offset) : "pace"}`]);
    if (isKnown(target.pace_s)) targets.unshift(["own", formatTenths(target.pace_s)]);
    const chosen = isKnown(target.pace_s) ? "own" : String(target.two_k_offset_s ?? "");
    const isGuess = isEstimated && !isKnown(target.pace_s);
    const boat = chosen ? "The boat holds your target pace." : `The boat holds ${shown(0)}, your ${testName} pace. Choose a target pace to change it.`;
    const notes = [
      rival === "boat" && boat,
      isGuess && `A pace with ≈ is a guess until you have done a ${testName}.`,
    ];
    const hadFocus = [...element.querySelectorAll("select")].findIndex((each) => each === document.activeElement);
    fill(
      element,
      field("Target pace", select([["", "None"], ...targets, ["other", "Another pace…"]], chosen, chooseTarget)),
      field("Race", select(rivals, rival, (value) => change({ rival: value }))),
      notes.some(Boolean) && h("small", null, notes.filter(Boolean).join(" ")),
    );
    element.querySelectorAll("select")[hadFocus]?.focus();
  }

  draw();
  return {
    element,
    target: () => read().target,
    /** @param {{ activity_id: string }} [best] The athlete's, for the piece. */
    race(best) {
      const { target, rival } = read();
      if (rival === "boat") return { pace_s: Number(paceOf(target).toFixed(1)) };
      return rival === "best" && best ? { activity_id: best.activity_id } : undefined;
    },
  };
}
