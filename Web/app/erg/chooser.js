// Chooses a piece: one tap for a classic, and two for a distance, a time, calories or intervals.

import { fill, h } from "../lib/dom.js";
import { formatClock } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { formatTenths, resultText } from "../lib/pace.js";
import { option, setOption } from "../lib/options.js";
import { segmented, whileBusy } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { askForPiece } from "./forms.js";
import { demoModel } from "./machines.js";
import { pacingFields } from "./pacing.js";
import { isSamePiece, offeredPieces, pieceName } from "./pieces.js";

/** @typedef {import("./pieces.js").Piece} Piece */

/** @type {[string, string][]} */
const tabs = [["classics", "Classics"], ["distance", "Distance"], ["time", "Time"], ["calories", "Calories"], ["intervals", "Intervals"]];

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child} note
 * @param {() => unknown} action
 */
function tile(title, note, action, look = "") {
  const element = h("button", { class: `erg-piece ${look}` }, h("b", null, title), note && h("small", null, note));
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/** @param {import("./machines.js").Machine} machine */
export function pieceChooser(machine) {
  const { discipline, classics, bests } = machine;
  const ownKey = `erg-pieces-${discipline.id}`;
  const ownPieces = () => option(ownKey, /** @type {Piece[]} */ ([]));
  const bestOf = (/** @type {Piece} */ piece) => bests.find((best) => isSamePiece(best.goal, piece));
  const pacing = pacingFields(machine);
  const grid = h("div", { class: "erg-pieces" });

  /** @param {Piece} piece */
  function start(piece) {
    const choice = { piece: { ...piece, ...pacing.target(), discipline: discipline.id }, race: pacing.race(bestOf(piece)) };
    return startRide(choice, demoModel(machine));
  }

  /** @param {Piece} piece */
  async function startOwn(piece) {
    await start(piece);
    setOption(ownKey, [piece, ...ownPieces().filter((each) => !isSamePiece(each, piece))].slice(0, 16));
  }

  /** @param {Piece} piece */
  function pieceTile(piece) {
    const best = bestOf(piece);
    const note = best ? [icon("trophy"), `${resultText(best)} · ${formatTenths(best.pace_s)}`] : piece.rest_s ? `${formatClock(piece.rest_s)} rest` : undefined;
    return tile(pieceName(piece), note, () => start(piece));
  }

  /** @param {string} tab */
  function show(tab) {
    if (tab === "classics") {
      const free = tile("No set length", "Until you finish", () => startRide({ race: pacing.race() }, demoModel(machine)), "other");
      return fill(grid, classics.map(({ piece }) => pieceTile(piece)), free);
    }
    const kind = /** @type {import("./pieces.js").Kind} */ (tab);
    const pieces = offeredPieces(kind, discipline.pace_distance_m ?? 500, ownPieces());
    return fill(grid, pieces.map(pieceTile), tile("Another…", undefined, () => askForPiece(kind, pieces[0], startOwn), "other"));
  }

  show("classics");
  return [segmented("Kind of piece", tabs, "classics", show), grid, pacing.element];
}
