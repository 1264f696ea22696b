// @ts-check
// What the page says about the rules that can end a game by themselves: the draw count, and the time allowed for a move.

import { plural, sideName } from "../table/words.js";

/**
 * @typedef {object} Game The parts of a MatchModel that these rules depend on.
 * @property {{draws: string, quiet: number, quiet_limit: number, ply: number, rated: boolean, time_control: string | null, clock_running: string | null, mode: string}} state
 * @property {string | null} ownSide
 * @property {string | null} leader
 * @property {string} turn
 * @property {number | null} millisecondsToExpiry
 */

// Four moves each.
const COUNTDOWN_MOVES = 8;
const HOUR_MS = 3_600_000;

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
export function timeLimit({ state, ownSide, turn, millisecondsToExpiry: left }) {
  if (left === null) {
    if (state.time_control) return state.clock_running ? "" : "The clock starts once each side has moved.";
    return state.rated ? "Rated games have a 24-hour limit for each move." : "";
  }
  const time = left > HOUR_MS ? plural(Math.round(left / HOUR_MS), "hour") : plural(Math.ceil(left / 60_000), "minute");
  const who = turn === ownSide ? "Move" : `${sideName(turn)} must move`;
  const loses = turn === ownSide ? "you lose" : "lose";
  return `${who} within ${time}, or ${state.ply < 2 ? "the game is aborted" : loses}.`;
}

/**
 * What goes on while this page has no connection.
 * @param {Game} game
 */
export function whileOffline({ state, ownSide }) {
  if (state.clock_running) return "The clock keeps running while you are away.";
  if (ownSide && state.mode === "friend") return "Your game is saved, but do not stay away long on your turn.";
  return state.rated ? "Your game is saved. The 24-hour limit keeps running." : "Your game is saved, and goes on when you are back.";
}
