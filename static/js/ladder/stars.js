// @ts-check
// The visitor's stars: those that the server knows, and those that this device saw them earn.
// games/ladder/stars.py has the same rule.

import { opponent } from "../board/position.js";
import { rulesets } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { recallOwn, rememberOwn } from "../offline/device.js";
import { describe, LEVELS } from "./opponents.js";

/** @type {Record<string, string>} What each kind of star asks for. */
export const GOALS = { win: gettext("Win a game"), unaided: gettext("Win without help"), second: gettext("Win moving second") };

const STARS = "ladder:stars";
const NEXT = "ladder:next";
const UNRECORDED = ["aborted", "forfeit", "adjudicated"];

/** @type {(level: number) => string[]} The kinds that have been earned, in the order of `GOALS`. */
export function starsOf(level) {
  const held = [...(describe(level)?.stars ?? []), ...(recallOwn(STARS, {})[level] ?? [])];
  return Object.keys(GOALS).filter((kind) => held.includes(kind));
}

/**
 * Copies the page's stars to the device, because a page that was cached for use offline names none.
 * @param {Record<number, string[]>} [more] Further kinds, by level.
 */
export function keepStars(more = {}) {
  const held = LEVELS.map((level) => [level, [...starsOf(level), ...(more[level] ?? [])]]).filter(([, kinds]) => String(kinds));
  if (held.length) rememberOwn(STARS, Object.fromEntries(held));
}

/** @type {(level: number) => number} The next opponent that is unbeaten, or with none left this one. */
export const levelAfter = (level) => LEVELS.find((next) => next > level && !starsOf(next).length) ?? level;

/** @type {() => number} The level that new stars have led to since the player last chose one, or 0. */
export const suggestedLevel = () => recallOwn(NEXT, 0);

export const forgetSuggestion = () => rememberOwn(NEXT, null);

/**
 * Call once a game is over. It gives the kinds that are new, so a second call gives none.
 * @param {{you: string[], outcome: {winner: string | null, reason: string} | null, players: Record<string, {level?: number}>,
 *   ruleset: string, start_fen: string, assisted: boolean}} state
 * @returns {string[]}
 */
export function noteResult({ you: [side], outcome, players, ruleset, start_fen: start, assisted }) {
  const { level } = players[opponent(side)];
  if (!level || !outcome || outcome.winner !== side || UNRECORDED.includes(outcome.reason)) return [];
  if (start !== rulesets[ruleset].start.fen) return [];
  const earned = ["win", ...(assisted ? [] : ["unaided"]), ...(side === "black" ? ["second"] : [])];
  const added = earned.filter((kind) => !starsOf(level).includes(kind));
  keepStars({ [level]: added });
  if (added.length) rememberOwn(NEXT, Math.max(suggestedLevel(), levelAfter(level)));
  return added;
}
