// @ts-check
// What the page says about the draws that come by themselves. The server counts in turns.

import { sideName } from "../board/ruleset.js";
import { gettext, ngettext } from "../i18n.js";

/**
 * @typedef {{reason: string, limit: number, left: number}} Countdown The limit that is nearest.
 * @typedef {object} Game The parts of a MatchModel that draws depend on.
 * @property {{draws: string, countdown: Countdown}} state
 * @property {string | null} ownSide
 * @property {string | null} leader
 * @property {boolean} isRepeated
 */

// Four moves each.
const COUNTDOWN_MOVES = 8;

/** @type {Record<string, {count: (limit: number, moves: {quiet: number, each: number}) => string, near: (left: number) => string, result: (each: number) => string}>} */
const LIMITS = {
  no_capture: {
    count: (limit, moves) => ngettext("{quiet} of {count} move without a capture ({each} each)", "{quiet} of {count} moves without a capture ({each} each)", limit, moves),
    near: (left) => ngettext("Draw in {count} move, unless a piece is captured.", "Draw in {count} moves, unless a piece is captured.", left),
    result: (each) => ngettext("{count} move without a capture ({each} each).", "{count} moves without a capture ({each} each).", 2 * each, { each }),
  },
  no_progress: {
    count: (limit, moves) => ngettext("{quiet} of {count} move without progress ({each} each)", "{quiet} of {count} moves without progress ({each} each)", limit, moves),
    near: (left) => ngettext("Draw in {count} move, unless a man moves or a piece is captured.", "Draw in {count} moves, unless a man moves or a piece is captured.", left),
    result: (each) => ngettext("{count} move each with no capture and no man moved.", "{count} moves each with no capture and no man moved.", each),
  },
  lone_king: {
    count: (limit, moves) => ngettext("{quiet} of {count} move against a lone king ({each} each)", "{quiet} of {count} moves against a lone king ({each} each)", limit, moves),
    near: (left) => ngettext("Draw in {count} move, if the lone king holds out.", "Draw in {count} moves, if the lone king holds out.", left),
    result: (each) => ngettext("A lone king held out for {count} move.", "A lone king held out for {count} moves.", each),
  },
  long_diagonal: {
    count: (limit, moves) => ngettext("{quiet} of {count} move on the long diagonal ({each} each)", "{quiet} of {count} moves on the long diagonal ({each} each)", limit, moves),
    near: (left) => ngettext("Draw in {count} move, if the lone king keeps the long diagonal.", "Draw in {count} moves, if the lone king keeps the long diagonal.", left),
    result: (each) => ngettext("A lone king held the long diagonal for {count} move.", "A lone king held the long diagonal for {count} moves.", each),
  },
  same_material: {
    count: (limit, moves) => ngettext("{quiet} of {count} move with the same pieces ({each} each)", "{quiet} of {count} moves with the same pieces ({each} each)", limit, moves),
    near: (left) => ngettext("Draw in {count} move, unless a piece is captured or crowned.", "Draw in {count} moves, unless a piece is captured or crowned.", left),
    result: (each) => ngettext("{count} move each with no capture and no crowning.", "{count} moves each with no capture and no crowning.", each),
  },
};

/** @param {Countdown} countdown */
export const drawCount = ({ reason, limit, left }) => LIMITS[reason].count(limit, { quiet: limit - left, each: limit / 2 });

/**
 * Why a game that a count has drawn is over.
 * @param {Countdown} countdown
 */
export const countedOut = ({ reason, limit }) => LIMITS[reason].result(limit / 2);

/**
 * Empty until a count is nearly up.
 * @param {Game} game
 */
export function drawCountdown({ state: { countdown }, leader, ownSide }) {
  if (countdown.left > COUNTDOWN_MOVES) return "";
  const lead = leader && (leader === ownSide ? gettext("You are ahead.") : gettext("{side} is ahead.", { side: sideName(leader) }));
  return [LIMITS[countdown.reason].near(countdown.left), lead].filter(Boolean).join(" ");
}

/**
 * Empty unless some draw is near.
 * @param {Game} game
 */
export function drawWarning(game) {
  const mayRepeat = game.state.draws === "tournament" && game.isRepeated;
  return drawCountdown(game) || (mayRepeat ? gettext("This position has stood twice. A third time is a draw.") : "");
}
