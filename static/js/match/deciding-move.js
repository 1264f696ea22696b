// @ts-check
// The move that decided a finished game, and the words and arrows that show it.

import { isCapture, opponent } from "../board/position.js";
import { pathOf, ruleset, sideName } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { briefly } from "../table/words.js";

/**
 * @typedef {{draws: string, start_fen: string, start_quiet: number, moves: string[], outcome: {winner: string | null, reason: string}}} Finished
 * @typedef {{ply: number, move: string, better: string, side: string}} Mistake
 */

/**
 * Whether it was lost by the play, and not by a clock, an absence or an early resignation.
 * @param {Finished} state
 */
export function wasOutplayed({ outcome, moves }) {
  return moves.length > 1 && moves.some(isCapture) && ["captured", "blocked", "resigned"].includes(outcome.reason);
}

/**
 * The browser searches, so this works offline and costs the server nothing.
 * @param {Finished} state
 * @returns {Promise<Mistake | null>}
 */
export async function findMistake({ draws, start_fen: fen, start_quiet: quiet, moves, outcome }) {
  const game = { ruleset, draws, fen, quiet, moves };
  const { decidingMove } = await import("../ai/client.js");
  const found = await decidingMove(game, String(outcome.winner));
  return found && { ...found, side: opponent(outcome.winner) };
}

/** @type {(mistake: Mistake, ownSide: string | null) => string} */
export function mistakeLine({ move, side }, ownSide) {
  const words = { move: briefly(move), side: sideName(side) };
  return side === ownSide ? gettext("Your mistake {move} decided it.", words) : gettext("{side}’s mistake {move} decided it.", words);
}

/** @type {(mistake: Mistake, ownSide: string | null) => object} For the status and the board, in the position before it. */
export function mistakeNotice(mistake, ownSide) {
  return {
    headline: gettext("{move} was the mistake.", { move: briefly(mistake.move) }),
    detail: gettext("{move} was better.", { move: briefly(mistake.better) }),
    tone: mistake.side === ownSide ? "bad" : "calm",
    arrows: [{ path: pathOf(mistake.move), style: "bad" }, { path: pathOf(mistake.better), style: "better" }],
  };
}
