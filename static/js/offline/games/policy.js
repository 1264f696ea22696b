// @ts-check
// What a player may do in a casual game on one screen. games/play/policy.py has the same rules.

import { isDeclared } from "./record.js";

/** @typedef {import("./record.js").Game} Game */

export const SUPPORTED = ["move", "resign", "abort", "draw", "rematch", "undo", "hint", "play_on", "undo_ending"];

export const opponent = (/** @type {string} */ side) => (side === "red" ? "black" : "red");

/** @type {(game: Game, turn: string) => string} Of two people, it is the one to move. */
export const actingSide = ({ aiSide }, turn) => (aiSide ? opponent(aiSide) : turn);

/** @type {(game: Game, turn: string) => number} The player's last move, with the AI's reply if it has come. */
export const turnsToUndo = ({ aiSide }, turn) => (aiSide && aiSide !== turn ? 2 : 1);

/**
 * @param {Game} game
 * @param {string} turn
 */
export function actionsOf(game, turn) {
  const { outcome, aiSide, rematch, drawOffer } = game;
  const ownTurns = game.moves.length - game.openingTurns;
  const canUndo = ownTurns >= turnsToUndo(game, turn);
  /** @type {Record<string, boolean>} */
  const allowed = outcome
    ? { rematch: true, play_on: outcome.reason === "no_capture", undo_ending: isDeclared(outcome) || canUndo }
    : { move: turn !== aiSide, hint: turn !== aiSide, resign: true, abort: ownTurns < 2, draw: !(aiSide && drawOffer), undo: canUndo };
  return rematch ? [] : SUPPORTED.filter((action) => allowed[action]);
}
