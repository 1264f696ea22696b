// @ts-check
// Reads a position without the server, if it is written as the site writes one and a game can plainly start there.

import { State } from "../rules/state.js";

/** @type {(cells: Int8Array, sign: number) => number} */
const countOf = (cells, sign) => cells.filter((piece) => Math.sign(piece) === sign).length;

/**
 * Null for any other text. The server reads more spellings, and can say what is wrong.
 * @param {Record<string, import("../board/ruleset.js").Ruleset>} rulesets
 * @param {Record<string, string>} fields
 */
export function readPlainPosition(rulesets, { ruleset: code, draws, fen, quiet }) {
  const ruleset = rulesets[code];
  // The start of another game is more likely a mistake.
  if (fen !== ruleset.start.fen && Object.values(rulesets).some(({ start }) => start.fen === fen)) return null;
  const state = State.start(ruleset, { fen, quiet: Number(quiet), draws: ruleset.draws.includes(draws) ? draws : undefined });
  if (fen && state.fen !== fen) return null;
  const { cells } = state.position;
  const most = countOf(State.start(ruleset).position.cells, 1);
  const isOdd = (/** @type {string} */ side, /** @type {number} */ man) =>
    !countOf(cells, man) || countOf(cells, man) > most || ruleset.sides[side].crowns_on.some((square) => cells[square] === man);
  return isOdd("red", 1) || isOdd("black", -1) || state.outcome ? null : { fen: state.fen, ...state.choices() };
}
