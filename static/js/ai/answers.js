// @ts-check
// What the AI can be asked about a game. Moves come and go as text.

import { State } from "../rules/state.js";
import * as advice from "./advice.js";
import { punishment } from "./coach.js";
import * as review from "./deciding-move.js";
import * as levels from "./levels.js";

/**
 * @typedef {object} Game
 * @property {import("../rules/rules.js").Ruleset} ruleset
 * @property {string} [draws]
 * @property {string} [fen] Of the start.
 * @property {number} [quiet] At the start.
 * @property {string[]} moves
 */

/** @param {Game} game */
function stateNow(game) {
  const state = State.start(game.ruleset, game).play(game.moves);
  if (state.outcome) throw new Error("The game is over.");
  return state;
}

/**
 * @param {Game} game
 * @param {number} level
 */
export async function chooseMove(game, level) {
  const state = stateNow(game);
  return state.write(await levels.chooseMove(state, level));
}

/** @param {Game} game */
export async function hint(game) {
  const state = stateNow(game);
  return state.write(await advice.hintFor(state));
}

/**
 * @param {Game} game
 * @param {string} text
 */
export async function coach(game, text) {
  const state = stateNow(game);
  const move = state.findMove(text);
  if (!move) throw new Error(`${text} is not legal in ${state.fen}.`);
  const loss = await punishment(state, move);
  return loss && { move: text, ply: game.moves.length, line: loss.line.map((reply) => state.write(reply)), lost: loss.lost };
}

/**
 * @param {Game} game
 * @param {string} [side]
 */
export async function acceptsDraw(game, side) {
  const state = stateNow(game);
  return advice.acceptsDraw(state, side ?? (state.turn === "red" ? "black" : "red"), game.moves.length);
}

/**
 * @param {Game} game
 * @param {string} winner
 */
export async function decidingMove(game, winner) {
  const start = State.start(game.ruleset, game);
  const found = await review.decidingMove(start, game.moves, winner);
  return found && { ply: found.ply, move: start.write(found.move), better: start.write(found.better) };
}
