// @ts-check
// What the page says about the rules that can end a game by themselves: the draw count, and the time allowed for a move.

import { daysOf, timeLeft } from "../table/days.js";
import { plural, sideName } from "../table/words.js";

/**
 * @typedef {object} Game The parts of a MatchModel that these rules depend on.
 * @property {{draws: string, quiet: number, quiet_limit: number, ply: number, opening_turns: number, rated: boolean, time_control: string | null, time_limit: string | null, clock_running: string | null, mode: string, source?: string}} state
 * @property {string | null} ownSide
 * @property {string | null} leader
 * @property {string} turn
 * @property {number | null} millisecondsToExpiry
 * @property {number | null} secondsToBeClaimed
 * @property {{claim_limit: string | null} | null} presence
 */

// Four moves each.
const COUNTDOWN_MOVES = 8;
const HOUR_MS = 3_600_000;
export const WARNING_SECONDS = 60;

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Game} game */
export function drawCount({ state: { draws, quiet, quiet_limit: limit } }) {
  return `${quiet} of ${limit} moves without ${draws === "standard" ? "a capture" : "progress"} (${limit / 2} each)`;
}

/**
 * Empty until the draw is near.
 * @param {Game} game
 */
export function drawCountdown({ state, leader, ownSide }) {
  const left = state.quiet_limit - state.quiet;
  if (left > COUNTDOWN_MOVES) return "";
  const reset = state.draws === "standard" ? "Only a capture resets the count." : "A capture or a man’s move resets it.";
  const lead = leader === ownSide ? "You are ahead." : `${sideName(leader)} is ahead.`;
  return [`Draw in ${plural(left, "move")}.`, leader && lead, reset].filter(Boolean).join(" ");
}

/**
 * Empty where a game may wait for ever, or a running clock says it all.
 * @param {Game} game
 */
export function timeLimit({ state, ownSide, turn, presence, millisecondsToExpiry: left }) {
  if (presence?.claim_limit === "idle") {
    if (!ownSide) return "After 3 minutes without a move, the other player may claim the game.";
    return turn === ownSide ? "After 3 minutes without a move, your opponent may claim the game." : "";
  }
  if (left === null) {
    if (state.time_control) return state.clock_running ? "" : "The clock starts once each side has moved.";
    return state.rated ? "Rated games have a 24-hour limit for each move." : "";
  }
  const inWords = daysOf(state.time_control) ? timeLeft : roughly;
  const time = state.time_limit === "first_move" ? minutesAndSeconds(Math.ceil(left / 1000)) : inWords(left);
  const isFirstMove = state.ply < state.opening_turns + 2;
  const aborts = isFirstMove && state.source !== "tournament";
  const penalty = isFirstMove ? "forfeit" : "lose";
  if (turn === ownSide) return aborts ? `Move within ${time}, or the game is aborted.` : `Move within ${time}, or you ${penalty}.`;
  const name = sideName(turn);
  return aborts ? `${name} must move within ${time}, or the game is aborted.` : `${name} must move within ${time}, or ${penalty}.`;
}

/** @param {number} milliseconds */
function roughly(milliseconds) {
  if (milliseconds > HOUR_MS) return plural(Math.round(milliseconds / HOUR_MS), "hour");
  return plural(Math.ceil(milliseconds / 60_000), "minute");
}

/**
 * For a player who has thought for so long that the opponent may soon claim. Otherwise empty.
 * @param {Game} game
 */
export function idleWarning({ secondsToBeClaimed: seconds }) {
  if (seconds === null || seconds > WARNING_SECONDS) return "";
  return seconds ? `Move within ${minutesAndSeconds(seconds)}, or you may lose the game.` : "Move now, or you may lose the game.";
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
  if (isHeld) return "Your move is not sent. Confirm it when you are back online.";
  const isOnClock = state.clock_running && !daysOf(state.time_control);
  if (pending && !isOnClock) return "Your move may not have arrived. It is sent when this page is back online.";
  if (daysOf(state.time_control)) return "Your game is saved. Only the deadline counts.";
  if (state.clock_running) return "The clock keeps running while you are away.";
  if (ownSide && state.mode === "friend") return "Your game is saved, but do not stay away long on your turn.";
  return state.rated ? "Your game is saved. The 24-hour limit keeps running." : "Your game is saved, and goes on when you are back.";
}
