// @ts-check
// Positions and moves as the server writes them. Only the server reads what people type or upload.

import { isKing, KING, MAN } from "./moves.js";
import { sideOf } from "./rules.js";

/**
 * @typedef {import("./moves.js").Position} Position
 * @typedef {import("./rules.js").Ruleset} Ruleset
 */

/**
 * @param {string} fen
 * @param {Ruleset} ruleset
 * @returns {Position}
 */
export function readFen(fen, { squares, sides }) {
  const sign = (/** @type {string} */ letter) => (letter === sides.red.letter ? 1 : -1);
  const [turn, ...listings] = fen.split(":");
  const cells = new Int8Array(squares.length + 1);
  for (const listing of listings) {
    for (const [, king, square] of listing.matchAll(/(K?)(\d+)/g)) cells[Number(square)] = sign(listing[0]) * (king ? KING : MAN);
  }
  return { turn: sign(turn), cells };
}

/**
 * @param {Position} position
 * @param {Ruleset} ruleset
 */
export function writeFen({ turn, cells }, { sides }) {
  /** @type {Record<string, string[]>} */
  const listings = { W: [], B: [] };
  cells.forEach((piece, square) => piece && listings[sides[sideOf(piece)].letter].push(`${isKing(piece) ? "K" : ""}${square}`));
  return `${sides[sideOf(turn)].letter}:W${listings.W}:B${listings.B}`;
}

/**
 * @param {number[]} path
 * @param {boolean} isCapture
 * @param {Ruleset} ruleset
 */
export function writePath(path, isCapture, { squares, capture_sign: sign }) {
  return path.map((square) => squares[square - 1][0]).join(isCapture ? sign : "-");
}
