// @ts-check
// Finds the mistake from which the loser of a game never recovered.

import { evaluationFor, SCALE } from "./network.js";
import { analyse, evenly } from "./search.js";

/**
 * @typedef {import("../rules/moves.js").Move} Move
 * @typedef {import("../rules/state.js").State} State
 * @typedef {{ply: number, state: State, move: Move}} Choice A move of the loser's that was not forced.
 */

// The loser's scores, in hundredths of a man: above the first the game is still open, and below the second it is lost.
const [OPEN, LOST] = [-45, -60];
// What a mistake must cost, on a scale from -1 for a sure loss to 1 for a sure win.
const LEAST_COST = 0.2;
// Nodes for one search. In a long game each glance is shorter, so that all of them take no longer.
const [GLANCE, ALL_GLANCES, CLOSE_LOOK] = [1500, 40_000, 12_000];
const MOST_CLOSE_LOOKS = 3;

/**
 * Null if the loser was not lost at the end, or if no one move is to blame.
 * @param {State} start
 * @param {string[]} texts The game's moves.
 * @param {string} winner
 */
export async function decidingMove(start, texts, winner) {
  /** @type {Choice[]} */
  const choices = [];
  let end = start;
  for (const [index, text] of texts.entries()) {
    const move = end.findMove(text);
    if (move && end.turn !== winner && end.legalMoves.length > 1) choices.push({ ply: index + 1, state: end, move });
    end = end.play([text]);
  }
  if (!(await isLost(end, winner))) return null;

  // Back from the end, to the last time that the loser could have kept the game open.
  const suspects = [];
  const glance = Math.min(GLANCE, Math.ceil(ALL_GLANCES / choices.length));
  let later = Infinity;
  for (const choice of choices.reverse()) {
    let weighed = await weigh(choice, later, glance);
    if (weighed.best > OPEN && suspects.filter(({ isChecked }) => isChecked).length < MOST_CLOSE_LOOKS) weighed = await weigh(choice, later, CLOSE_LOOK);
    suspects.push(weighed);
    if (weighed.best > OPEN) break;
    later = Math.max(weighed.best, weighed.played);
  }
  const [worst] = suspects.sort((one, other) => other.cost - one.cost);
  if (!worst) return null;
  const { choice, cost, better } = worst.isChecked ? worst : await weigh(worst.choice, worst.later, CLOSE_LOOK);
  return cost >= LEAST_COST ? { ply: choice.ply, move: choice.move, better } : null;
}

/**
 * @param {State} end
 * @param {string} winner
 */
async function isLost(end, winner) {
  if (end.outcome) return end.outcome.winner === winner;
  const { score } = analyse(end, { nodes: CLOSE_LOOK, evaluate: await evaluationFor(end) });
  return (end.turn === winner ? -score : score) < LOST;
}

/**
 * The move that was played, against the best other one.
 * @param {Choice} choice
 * @param {number} later The loser's score at their next choice. The move led there, so it was worth no more.
 * @param {number} nodes
 */
async function weigh(choice, later, nodes) {
  const { state, move } = choice;
  const settings = { nodes, evaluate: await evaluationFor(state) };
  const { score: best, move: better } = analyse(state, settings, evenly(state.legalMoves.filter((other) => other !== move)));
  const played = Math.min(later, analyse(state, settings, evenly([move])).score);
  const cost = Math.tanh(best / SCALE) - Math.tanh(played / SCALE);
  return { choice, later, best, better, played, cost, isChecked: nodes === CLOSE_LOOK };
}
