// @ts-check
// Begins a game on this device, and gives the terms of the players' next one, as games/lobby/next_games.py does.

import { gettext } from "../../i18n.js";
import { owner } from "../device.js";
import { opponent, turnsToUndo } from "./policy.js";
import { isDeclared, newGame, withResult } from "./record.js";
import { replay } from "./snapshot.js";
import { dropGame, saveGame, unsentGames } from "./store.js";

/**
 * @typedef {import("./record.js").Game} Game
 * @typedef {import("./record.js").Terms} Terms
 * @typedef {import("./record.js").Score} Score
 * @typedef {import("../../rules/rules.js").Ruleset} Ruleset
 */

const MOST_UNSENT = 200;
export const NO_SCORE = { game: 1, red: 0, black: 0 };

export const drawBallot = (/** @type {Ruleset} */ { ballots }) => ballots[Math.floor(Math.random() * ballots.length)].split(" ");

/** Whether it is helped by its start alone. */
export const hasCustomStart = (/** @type {{fen: string, quiet: number}} */ { fen, quiet }, /** @type {Ruleset} */ ruleset) => fen !== ruleset.start.fen || quiet !== 0;

/**
 * @param {Terms} terms
 * @param {Ruleset} ruleset
 * @returns {{id?: string, refusal?: string}}
 */
export function begin(terms, ruleset) {
  if (unsentGames().length >= MOST_UNSENT) return { refusal: gettext("This device holds {most} games that wait to be sent. Go online before you start another.", { most: MOST_UNSENT }) };
  const game = newGame(terms, replay(terms, ruleset).fen, owner());
  if (saveGame(game)) return { id: game.id };
  dropGame(game.id);
  return { refusal: gettext("This browser’s storage is full, so a new game needs a connection.") };
}

/**
 * Colours swap. A ballot is played twice, not counting an aborted game, and then another is drawn.
 * @param {Game} game
 * @param {Game} original The game that it continues, or else itself.
 * @param {Ruleset} ruleset
 * @returns {Terms}
 */
export function rematchOf(game, original, ruleset) {
  const { draws, fen, quiet, openingTurns } = original;
  const { aiSide, series, pair, outcome } = game;
  const wasPlayed = outcome?.reason !== "aborted";
  const repeatsReturnGame = pair?.game === 2 && !wasPlayed;
  const isReturnGame = repeatsReturnGame || (pair?.game === 1 && wasPlayed);
  /** @type {(score: Score, number: number) => Score} */
  const carried = (score, number) => {
    const { red, black } = withResult(score, outcome);
    return repeatsReturnGame ? score : { game: number, red: black, black: red };
  };
  return {
    ...{ ruleset: game.ruleset, draws, fen, quiet, openingTurns, level: game.level, previous: game.id, continues: null },
    moves: openingTurns && !isReturnGame ? drawBallot(ruleset) : original.moves.slice(0, openingTurns),
    aiSide: aiSide && (repeatsReturnGame ? aiSide : opponent(aiSide)),
    assisted: hasCustomStart(original, ruleset),
    series: carried(series, series.game + 1),
    pair: pair && isReturnGame ? carried(pair, 2) : openingTurns ? NO_SCORE : null,
  };
}

/**
 * Colours stay, and it takes the old game's place in the series.
 * @param {Game} game
 * @param {string} action `play_on` or `undo_ending`.
 * @param {string} turn
 * @returns {Terms}
 */
export function continuationOf(game, action, turn) {
  const { ruleset, draws, fen, quiet, moves, openingTurns, aiSide, level, series, pair, outcome } = game;
  // An aborted game counts for nothing, so the game that takes it up is the one to count.
  const continues = game.continues ?? (outcome?.reason === "aborted" ? null : game.id);
  const terms = { ruleset, aiSide, level, series, pair, continues, previous: game.id, assisted: true };
  if (action === "play_on") return { ...terms, draws: "tournament", fen: game.position, quiet: 0, moves: [], openingTurns: 0 };
  return { ...terms, draws, fen, quiet, openingTurns, moves: isDeclared(outcome) ? moves : moves.slice(0, -turnsToUndo(game, turn)) };
}
