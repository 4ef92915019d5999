// Which board a class runs on. The coach's choice is kept for the classes that follow.

import { api } from "../lib/api.js";
import { formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { counted, sentence } from "../lib/format.js";
import { option, setOption } from "../lib/options.js";
import { field, notice, select } from "../lib/ui.js";

/** @typedef {{ key: string, label: string, about: string, problem?: string }} Board */
/** @typedef {{ boards: Board[], board: Board, name: string }} Offer */

const optionName = "reflex-board";

/**
 * The kinds of board that there are, and the one to offer.
 * @param {string | undefined} last The device of the latest class, for a coach who has chosen none.
 * @returns {Promise<Offer>}
 */
export async function offerBoard(last) {
  const [{ gpio_target_count: wired, has_radio: hasRadio }, { problem, is_demo: isDemo }] = await Promise.all([
    api.get("/api/reflex/boards"),
    api.get("/api/devices"),
  ]);
  const screen = { key: "screen", label: "On this screen", about: "Touch the target that lights" };
  const demo = { key: "demo:reflex", label: "Demo", about: "A simulated boxer punches" };
  /** @type {Board[]} */
  const real = [];
  if (wired) real.push({ key: "gpio", label: "Wired here", about: `${counted(wired, "target")} on this machine's pins` });
  const device = option(optionName, last ?? "");
  const name = /^(|gpio|nearest|screen|demo:.*)$/.test(device) ? "" : device;
  if (hasRadio) real.push({ key: "nearest", label: "Bluetooth", about: `${name || "The nearest"} is looked for at each turn`, problem });
  const boards = [...real, screen, demo];
  const chosen = boards.find(({ key }) => key === (name ? "nearest" : device));
  const usable = real.find((each) => each.key === "gpio" || !(isDemo || each.problem));
  return { boards, board: chosen ?? usable ?? (isDemo ? demo : screen), name };
}

/** @param {Offer} offer */
export function boardFields({ boards, board, name }) {
  const input = h("input", { value: name, maxlength: 100 });
  const nameField = field("The board's name or address", input, "Leave it empty for the nearest.");
  const details = h("div", { class: "stack" });
  const kind = select(boards.map(({ key, label }) => [key, label]), board.key, showDetails);

  function showDetails() {
    const problem = boards.find(({ key }) => key === kind.value)?.problem;
    fill(details, problem && notice("warning", `No board can be reached now. ${sentence(problem)}`), nameField);
    details.hidden = kind.value !== "nearest";
  }

  showDetails();
  const device = () => (kind.value === "nearest" && input.value.trim()) || kind.value;
  return { kind: field("Board", kind), details, device, keep: () => setOption(optionName, device()) };
}

/**
 * Resolves to whether the coach saved.
 * @param {Offer} offer
 */
export function askForBoard(offer) {
  const { kind, details, keep } = boardFields(offer);
  const hint = h("small", null, "For the next class. Times from the screen and the demo are kept apart from a real board's.");
  return formDialog("Choose a board", [kind, details, hint], keep);
}
