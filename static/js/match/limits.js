// @ts-check
// What the page says about the time allowed for a move.

import { sideName } from "../board/ruleset.js";
import { gettext, ngettext } from "../i18n.js";
import { timeLeft } from "../table/days.js";

/**
 * @typedef {object} Game The parts of a MatchModel that these rules depend on.
 * @property {{ply: number, opening_turns: number, rated: boolean, time_control: string | null, time_limit: string | null, clock_running: string | null, kind: string, source?: string}} state
 * @property {string | null} ownSide
 * @property {string} turn
 * @property {number | null} millisecondsToExpiry
 * @property {number | null} secondsToBeClaimed
 * @property {{claim_limit: string | null} | null} presence
 */

const HOUR_MS = 3_600_000;
export const WARNING_SECONDS = 60;

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Empty where a game may wait for ever, or a running clock says it all.
 * @param {Game} game
 */
export function timeLimit({ state, ownSide, turn, presence, millisecondsToExpiry: left }) {
  if (presence?.claim_limit === "idle") {
    if (!ownSide) return gettext("After 3 minutes without a move, the other player may claim the game.");
    return turn === ownSide ? gettext("After 3 minutes without a move, your opponent may claim the game.") : "";
  }
  if (left === null) {
    if (state.time_control) return state.clock_running ? "" : state.ply < state.opening_turns + 2 ? gettext("The clock starts once each side has moved.") : gettext("The clock waits for your next move.");
    if (state.time_limit === "day" && !state.rated) return gettext("Games with a bot have a 24-hour limit for each move.");
    return state.rated ? gettext("Rated games have a 24-hour limit for each move.") : "";
  }
  const inWords = state.kind === "slow" ? timeLeft : roughly;
  const time = state.time_limit === "first_move" ? minutesAndSeconds(Math.ceil(left / 1000)) : inWords(left);
  const isFirstMove = state.ply < state.opening_turns + 2;
  const [isOwn, limit] = [turn === ownSide, { side: sideName(turn), time }];
  if (!isFirstMove) return isOwn ? gettext("Move within {time}, or you lose.", limit) : gettext("{side} must move within {time}, or lose.", limit);
  if (state.source === "tournament") return isOwn ? gettext("Move within {time}, or you forfeit.", limit) : gettext("{side} must move within {time}, or forfeit.", limit);
  return isOwn ? gettext("Move within {time}, or the game is aborted.", limit) : gettext("{side} must move within {time}, or the game is aborted.", limit);
}

/** @param {number} milliseconds */
function roughly(milliseconds) {
  if (milliseconds > HOUR_MS) return ngettext("{count} hour", "{count} hours", Math.round(milliseconds / HOUR_MS));
  return ngettext("{count} minute", "{count} minutes", Math.ceil(milliseconds / 60_000));
}

/**
 * For a player who has thought for so long that the opponent may soon claim. Otherwise empty.
 * @param {Game} game
 */
export function idleWarning({ secondsToBeClaimed: seconds }) {
  if (seconds === null || seconds > WARNING_SECONDS) return "";
  return seconds ? gettext("Move within {time}, or you may lose the game.", { time: minutesAndSeconds(seconds) }) : gettext("Move now, or you may lose the game.");
}

/**
 * For a player in the last minute of either limit between strangers. No other message may cover it.
 * @param {Game} game
 */
export function lastMinuteWarning(game) {
  const { state, ownSide, turn, millisecondsToExpiry: left } = game;
  const abortIsNear = state.time_limit === "first_move" && turn === ownSide && left !== null && left <= 1000 * WARNING_SECONDS;
  return abortIsNear ? timeLimit(game) : idleWarning(game);
}

/**
 * What goes on while this page has no connection.
 * @param {Game & {pending: string | null, isHeld: boolean}} game
 */
export function whileOffline({ state, ownSide, pending, isHeld }) {
  if (isHeld) return gettext("Your move is not sent. Confirm it when you are back online.");
  const isOnClock = state.clock_running && state.kind !== "slow";
  if (pending && !isOnClock) return gettext("Your move may not have arrived. It is sent when this page is back online.");
  if (state.kind === "slow") return gettext("Your game is saved. Only the deadline counts.");
  if (state.clock_running) return gettext("The clock keeps running while you are away.");
  if (ownSide && state.kind === "live") return gettext("Your game is saved, but do not stay away long on your move.");
  return state.rated ? gettext("Your game is saved. The 24-hour limit keeps running.") : gettext("Your game is saved, and goes on when you are back.");
}
