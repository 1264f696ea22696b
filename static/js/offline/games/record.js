// @ts-check
// A casual game on one screen, as this device keeps it.

import { localised } from "../../i18n.js";

/** @typedef {{game: number, red: number, black: number}} Score The points are those won before this game. */
/** @typedef {{winner: string | null, reason: string}} Outcome */

/**
 * @typedef {object} Terms What a game is started with.
 * @property {string} ruleset
 * @property {string} draws
 * @property {string} fen Of the start.
 * @property {number} quiet At the start.
 * @property {string[]} moves
 * @property {number} openingTurns
 * @property {string | null} aiSide
 * @property {number | null} level
 * @property {boolean} assisted
 * @property {Score} series
 * @property {Score | null} pair
 * @property {string | null} previous The game whose rematch or continuation this is.
 * @property {string | null} continues
 */

/**
 * @typedef {object} Progress
 * @property {string} id
 * @property {string} copyId By this, the server knows what it has had from this device.
 * @property {string} account Empty for a guest.
 * @property {number} version It counts on from the server's.
 * @property {boolean} unsent
 * @property {string} position The FEN after the moves.
 * @property {Outcome | null} outcome
 * @property {string | null} drawOffer
 * @property {string | null} declinedOffer The side whose offer of a draw was declined.
 * @property {string | null} rematch
 * @property {string[]} seenMoves The server's moves when it was last heard, and any that was then on its way.
 * @property {string} [moveInFlight] Sent to the server, and not answered.
 * @property {string | null} [otherGame] The server's own game, if it went another way and this one was kept beside it.
 * @property {{code: string, version: number, retryAt: number}} [refusal]
 * @property {number} startedAt
 * @property {number} movedAt
 */

/** @typedef {Terms & Progress} Game */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const OFF_THE_BOARD = ["resigned", "agreed", "aborted"];

/** Like the server's ids. Knowing one is what lets someone watch. */
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(12)), (number) => LETTERS[number % LETTERS.length]).join("");

export const addressOf = (/** @type {string} */ id) => localised(`/games/${id}/`);

/** Whether the players ended it, and not the referee. */
export const isDeclared = (/** @type {Outcome | null} */ outcome) => OFF_THE_BOARD.includes(outcome?.reason ?? "");

/**
 * Adds a game's result to a score, or with `sign` -1 takes it off.
 * @param {Score} score
 * @param {Outcome | null} outcome
 * @returns {Score}
 */
export function withResult(score, outcome, sign = 1) {
  if (!outcome || outcome.reason === "aborted") return score;
  const won = (/** @type {string} */ side) => sign * (outcome.winner ? Number(outcome.winner === side) : 0.5);
  return { game: score.game, red: score.red + won("red"), black: score.black + won("black") };
}

/**
 * @param {Terms} terms
 * @param {string} position
 * @param {string} account
 * @returns {Game}
 */
export function newGame(terms, position, account) {
  const now = Date.now();
  const untouched = { outcome: null, drawOffer: null, declinedOffer: null, rematch: null, seenMoves: [] };
  return { ...terms, ...untouched, id: newId(), copyId: newId(), account, version: 1, unsent: true, position, startedAt: now, movedAt: now };
}

/**
 * @param {string} id
 * @param {any} state A message of the server.
 * @param {string} account
 * @param {Game | null} earlier What the device had of this game.
 * @returns {Game}
 */
export function fromState(id, state, account, earlier) {
  const aiSide = Object.keys(state.players).find((side) => state.players[side].kind === "ai") ?? null;
  return {
    id,
    copyId: earlier?.copyId ?? newId(),
    account,
    version: state.version,
    unsent: false,
    ruleset: state.ruleset,
    draws: state.draws,
    fen: state.start_fen,
    quiet: state.start_quiet,
    moves: state.moves,
    seenMoves: state.moves,
    openingTurns: state.opening_turns,
    position: state.fen,
    aiSide,
    level: aiSide && state.players[aiSide].level,
    assisted: state.assisted,
    outcome: state.outcome,
    drawOffer: state.draw_offer,
    declinedOffer: state.declined_offer?.side ?? null,
    series: withResult(state.series, state.outcome, -1),
    pair: state.pair && withResult(state.pair, state.outcome, -1),
    previous: null,
    continues: state.continues,
    rematch: state.rematch,
    startedAt: earlier?.startedAt ?? Date.now(),
    movedAt: earlier && earlier.version === state.version ? earlier.movedAt : Date.now(),
  };
}

/**
 * The fields of games/offline/matches/forms.py.
 * @param {Game} game
 */
export function asForm(game) {
  const secondsAgo = (/** @type {number} */ time) => Math.round((Date.now() - time) / 1000);
  const score = (/** @type {"series" | "pair"} */ name) => Object.fromEntries(Object.entries(game[name] ?? {}).map(([part, value]) => [`${name}_${part}`, value]));
  const { id, copyId, version, account, ruleset, draws, fen, quiet, level, assisted, previous, continues, outcome } = game;
  const fields = {
    ...{ game: id, copy_id: copyId, version, account, ruleset, draws, fen, quiet, level, assisted, previous, continues },
    opening_turns: game.openingTurns,
    ai_side: game.aiSide,
    moves: game.moves.join(" "),
    seen_moves: game.seenMoves.join(" "),
    ending: isDeclared(outcome) ? outcome?.reason : null,
    draw_offer: game.drawOffer,
    started_ago: secondsAgo(game.startedAt),
    moved_ago: secondsAgo(game.movedAt),
    ...score("series"),
    ...score("pair"),
  };
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value ?? "")]));
}
