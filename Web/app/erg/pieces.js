// The pieces that are offered, and their names.

import { formatClock } from "../lib/format.js";
import { goalName } from "../lib/pace.js";

/** @typedef {Api.Piece} Piece */
/** @typedef {"distance" | "time" | "calories" | "intervals"} Kind */

/**
 * @param {Piece} piece
 * @returns {Kind}
 */
function kindOf({ count = 1, distance_m: metres, duration_s: seconds }) {
  return count > 1 ? "intervals" : metres ? "distance" : seconds ? "time" : "calories";
}

/**
 * Like `2,000 m` or `4 × 4:00`.
 * @param {Piece} piece
 */
export function pieceName(piece) {
  if (kindOf(piece) !== "intervals") return goalName(piece);
  return `${piece.count} × ${piece.duration_s ? formatClock(piece.duration_s) : goalName(piece)}`;
}

/** @type {(piece: Piece) => string} */
const keyOf = ({ distance_m, duration_s, energy_kcal, count = 1, rest_s = 0 }) => String([distance_m, duration_s, energy_kcal, count, rest_s]);

/** @type {(one: Piece, other: Piece) => boolean} */
export const isSamePiece = (one, other) => keyOf(one) === keyOf(other);

/**
 * The athlete's own pieces of a kind, then the usual ones.
 * @param {Kind} kind
 * @param {number} paceMetres A BikeErg covers twice a rower's distance in the same time.
 * @param {Piece[]} own
 * @returns {Piece[]}
 */
export function offeredPieces(kind, paceMetres, own) {
  const far = (/** @type {number} */ metres) => ({ distance_m: (metres * paceMetres) / 500 });
  /** @type {Record<Kind, Piece[]>} */
  const usual = {
    distance: [100, 500, 1000, 2000, 5000, 6000, 10000].map(far),
    time: [1, 4, 10, 20, 30, 45, 60].map((minutes) => ({ duration_s: minutes * 60 })),
    calories: [10, 20, 50, 100, 200, 300, 500].map((calories) => ({ energy_kcal: calories })),
    intervals: [
      { ...far(500), count: 8, rest_s: 120 },
      { ...far(1500), count: 5, rest_s: 300 },
      { ...far(2000), count: 4, rest_s: 300 },
      { duration_s: 60, count: 10, rest_s: 60 },
      { duration_s: 240, count: 4, rest_s: 180 },
      { duration_s: 600, count: 3, rest_s: 120 },
      { energy_kcal: 20, count: 5, rest_s: 60 },
    ],
  };
  const added = own.filter((piece) => kindOf(piece) === kind && !usual[kind].some((each) => isSamePiece(each, piece)));
  return [...added.slice(0, 4), ...usual[kind]];
}
