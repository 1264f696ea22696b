// @ts-check
// The move that decided a finished game, and the words and arrows that show it.

import { pathOf, ruleset, sideName } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { briefly } from "../table/words.js";

/**
 * @typedef {{draws: string, start_fen: string, start_quiet: number, moves: string[], outcome: {winner: string | null, reason: string}}} Finished
 * @typedef {{ply: number, move: string, better: string, side: string}} Mistake
 */

/** Whether it was lost by the play, and not by a clock or an absence. */
export const wasOutplayed = (/** @type {Finished} */ { outcome, moves }) => moves.length > 1 && ["captured", "blocked", "resigned"].includes(outcome.reason);

/**
 * The browser searches, so this works offline and costs the server nothing.
 * @param {Finished} state
 * @returns {Promise<Mistake | null>}
 */
export async function findMistake({ draws, start_fen: fen, start_quiet: quiet, moves, outcome }) {
  const game = { ruleset, draws, fen, quiet, moves };
  const { decidingMove } = await import("../ai/client.js");
  const found = await decidingMove(game, String(outcome.winner));
  return found && { ...found, side: outcome.winner === "red" ? "black" : "red" };
}

/** @type {(mistake: Mistake, ownSide: string | null) => string} */
export function mistakeLine({ move, side }, ownSide) {
  const words = { move: briefly(move), side: sideName(side) };
  return side === ownSide ? gettext("Your {move} decided it.", words) : gettext("{side}’s {move} decided it.", words);
}

/** @type {(mistake: Mistake, ownSide: string | null) => object} For the status and the board, in the position before it. */
export function mistakeNotice(mistake, ownSide) {
  return {
    headline: mistakeLine(mistake, ownSide),
    detail: gettext("{move} was better.", { move: briefly(mistake.better) }),
    tone: "bad",
    arrows: [{ path: pathOf(mistake.move), style: "bad" }, { path: pathOf(mistake.better), style: "better" }],
  };
}
