// @ts-check
// A hint, and the answer to a draw offer, as games/ai/advice.py gives them.

import { piecesAtStart } from "./levels.js";
import { evaluationFor } from "./network.js";
import { analyse } from "./search.js";

/** @typedef {import("../rules/state.js").State} State */

const LIMITS = { nodes: 100_000, ms: 700 };
// For each piece that a game starts with. On 8×8 that makes 40 moves and 8 pieces.
const [WELL_ALONG_MOVES, FEW_PIECES] = [5 / 3, 1 / 3];
const LEVEL = 10;

const think = async (/** @type {State} */ state) => analyse(state, { ...LIMITS, evaluate: await evaluationFor(state) });

/** @param {State} state */
export async function hintFor(state) {
  return state.legalMoves.length === 1 ? state.legalMoves[0] : (await think(state)).move;
}

/**
 * Only when the game is well along and the AI, playing `side`, is not better.
 * @param {State} state
 * @param {string} side
 * @param {number} movesPlayed
 */
export async function acceptsDraw(state, side, movesPlayed) {
  const [atStart, left] = [piecesAtStart(state), state.position.cells.filter(Boolean).length];
  if (movesPlayed < WELL_ALONG_MOVES * atStart && left > FEW_PIECES * atStart) return false;
  const { score } = await think(state);
  return (state.turn === side ? score : -score) <= LEVEL;
}
