// @ts-check
// The games on this device: all that the server lacks, and the latest few that it has.

import { owner, ownKeys, recallOwn, rememberOwn } from "../device.js";
import { addressOf, fromState } from "./record.js";

/** @typedef {import("./record.js").Game} Game */

const PREFIX = "game:";
const MOST_SENT = 10;

/** @type {Map<string, Game>} Those that the browser had no room for. They last as long as the page. */
const unsaved = new Map();

const isOwners = (/** @type {Game} */ game) => !game.account || game.account === owner();

/** @returns {Game | null} */
export function loadGame(/** @type {string} */ id) {
  const game = unsaved.get(id) ?? recallOwn(PREFIX + id, null);
  return game && isOwners(game) ? game : null;
}

/** The oldest first. */
export function allGames() {
  const stored = ownKeys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])].flatMap((id) => loadGame(id) ?? []).sort((one, other) => one.movedAt - other.movedAt);
}

export const unsentGames = () => allGames().filter(({ unsent }) => unsent);

/** One that the server has refused waits a while, or until it changes. */
export const gamesToSend = () => unsentGames().filter(({ refusal, version }) => refusal?.version !== version || refusal.retryAt <= Date.now());

/** The game as it is now, even if the server has since given it another id. */
export function latest(/** @type {Game} */ { id, copyId }) {
  const game = loadGame(id);
  return game?.copyId === copyId ? game : (allGames().find((other) => other.copyId === copyId) ?? game);
}

export function dropGame(/** @type {string} */ id) {
  unsaved.delete(id);
  rememberOwn(PREFIX + id, null);
}

/**
 * False if the browser has no room for it.
 * @param {Game} game
 */
export function saveGame(game) {
  if (!isOwners(game)) return true;
  const dropSent = (/** @type {number} */ kept) => {
    const sent = allGames().filter(({ id, unsent }) => !unsent && id !== game.id);
    for (const { id } of sent.reverse().slice(kept)) dropGame(id);
  };
  if (!loadGame(game.id)) dropSent(MOST_SENT - 1);
  const store = () => rememberOwn(PREFIX + game.id, game);
  let isStored = store();
  if (!isStored && game.unsent) {
    dropSent(0);
    isStored = store();
  }
  if (isStored) unsaved.delete(game.id);
  else unsaved.set(game.id, game);
  return isStored;
}

/**
 * Keeps what the server says of a game, unless the device has moves that the server lacks, or another tab has heard more.
 * @param {string} id
 * @param {any} state
 * @param {{move: string, coach?: boolean} | null} inFlight A move that the server has not answered.
 * @param {boolean} isFirst A connection's first state is the truth, whatever its version.
 */
export function keepState(id, state, inFlight, isFirst) {
  const earlier = loadGame(id);
  if (earlier && (earlier.unsent || (earlier.version > state.version && !isFirst))) return;
  // The server may not be told of a rematch until later.
  const game = fromState(id, { ...state, rematch: state.rematch ?? earlier?.rematch ?? null }, owner(), earlier);
  if (inFlight) game.seenMoves = [...game.moves, inFlight.move];
  // One that the coach has yet to pass is asked about again.
  if (inFlight && !inFlight.coach) game.moveInFlight = inFlight.move;
  saveGame(game);
}

/** For the front page, the latest first. `unsent` ones are further on than the server knows, if it knows them. */
export function unfinishedGames() {
  return allGames().filter(({ outcome }) => !outcome).reverse().map(({ id, ruleset, position, aiSide, level, moves, movedAt, unsent }) => (
    { id, url: addressOf(id), ruleset, fen: position, bottom: aiSide === "red" ? "black" : "red", level, ply: moves.length, movedAt, unsent }
  ));
}
