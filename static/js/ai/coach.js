// @ts-check
// Spots a move that gives a piece away, as games/ai/coach.py does.

import { State } from "../rules/state.js";
import { evaluationFor } from "./network.js";
import { countPieces } from "./rule-of-thumb.js";
import { analyse, DECIDED, evenly } from "./search.js";

/** @typedef {import("../rules/moves.js").Move} Move */

// The move and four more. The search plays out the captures that follow.
const DEPTH = 5;
// Nodes. They are few, since the move waits for them.
const [GLANCE, SECOND_LOOK, THIRD_LOOK] = [5000, 15_000, 40_000];
const CLEARLY_WORSE = 20;

/**
 * How many pieces the opponent wins by force, and how. Nothing for a sound sacrifice, or a piece that was doomed.
 * @param {State} state
 * @param {Move} move One of its legal moves.
 */
export async function punishment(state, move) {
  const others = state.legalMoves.filter((other) => other !== move);
  if (!others.length) return null;
  // Near a draw a lost piece often scores nothing, since the count may save the game.
  const unhurried = State.start(state.rules, { draws: "none", fen: state.fen });
  const loss = avoidableLoss(unhurried, move, others);
  if (!loss) return null;

  const evaluate = await evaluationFor(state);
  const isWorse = (/** @type {number} */ nodes) => {
    const [best, played] = [others, [move]].map((moves) => analyse(unhurried, { evaluate, nodes }, evenly(moves)).score);
    // Once the result is settled, only its speed is at stake.
    return best < -DECIDED || played > DECIDED ? best > played : best - played >= CLEARLY_WORSE;
  };
  // Scores swing from one depth to the next, so two of three searches must agree.
  const [first, second] = [isWorse(GLANCE), isWorse(SECOND_LOOK)];
  return (first === second ? first : isWorse(THIRD_LOOK)) ? loss : null;
}

/**
 * The nearest one. Looking further could hide it behind a piece that is won elsewhere.
 * @param {State} state
 * @param {Move} move
 * @param {Move[]} others
 */
function avoidableLoss(state, move, others) {
  for (let depth = 1; depth <= DEPTH; depth++) {
    // The full search's line does not show what is forced: in it, either side may give a piece up by choice.
    const counting = { evaluate: countPieces, nodes: SECOND_LOOK, depth, prunes: false };
    const { score, line } = analyse(state, counting, evenly([move]));
    if (score > DECIDED) return null;
    const lost = line.reduce((total, { captured }, index) => total + (index % 2 ? 1 : -1) * captured.length, 0);
    if (lost > 0 && analyse(state, counting, evenly(others)).score > score) {
      return { lost, line: line.slice(1, line.findLastIndex(({ captured }) => captured.length) + 1) };
    }
  }
  return null;
}
