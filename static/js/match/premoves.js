// @ts-check
// Moves that the page makes for its player: a premove when their turn comes, and a lone capture if they have asked for that.

import { isCapture } from "../board/position.js";
import { labelOf, pathOf, ruleset } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { EVERY_WAY, forward, rulesOf, signOf } from "../rules/rules.js";
import { setting } from "../settings/settings.js";

/** @typedef {{pieces: Map<number, {side: string, king: boolean}>}} Position */

// Time to see the move that forced the capture.
const CAPTURE_PAUSE_MS = 450;

/**
 * Where a piece could go on from the end of `path`, if the other pieces stood just right.
 * @param {Position} position
 * @param {number[]} path
 * @returns {import("../board/premove.js").Reach}
 */
export function reach({ pieces }, path) {
  const { side = "red", king = false } = pieces.get(path[0]) ?? {};
  const { diagonals, kings_fly: kingsFly, men_capture_backward: backward, crowns_in_passing: crownsInPassing } = rulesOf(ruleset);
  const [before, from] = [path[path.length - 2], path[path.length - 1]];
  const [flies, stepWays] = [king && kingsFly, king ? EVERY_WAY : forward(signOf(side))];
  const jumpWays = backward ? EVERY_WAY : stepWays;
  const isOwn = (/** @type {number} */ square) => square !== path[0] && pieces.get(square)?.side === side;
  // One of the player's own pieces may be a landing, since they expect it to be taken. But they cannot jump it.
  const jumps = jumpWays.flatMap((way) => diagonals[from][way].filter((_, index, run) => index > 0 && (flies || index === 1) && !run.slice(0, index).some(isOwn)));
  if (before) {
    const hasStepped = diagonals[before].some(([next]) => next === from);
    return { near: hasStepped ? [] : jumps.filter((square) => square !== before), far: [], flies };
  }
  const steps = stepWays.map((way) => diagonals[from][way][0]).filter(Boolean);
  const chains = new Set(flies || crownsInPassing ? diagonals.keys() : [from]);
  // A set's loop also visits what is added meanwhile.
  for (const square of chains) for (const way of jumpWays) chains.add(diagonals[square][way]?.[1] ?? from);
  return { near: [...steps.filter((square) => !isOwn(square)), ...jumps], far: [...steps, ...chains].filter((square) => square && square !== from), flies };
}

/**
 * The one legal move that begins as the premove does, or passes its squares and ends on its last. With several, nothing is guessed.
 * @param {number[]} premove
 * @param {string[]} legal
 * @returns {{move?: string, isAmbiguous: boolean}}
 */
export function resolve(premove, legal) {
  const fitting = legal.filter((move) => {
    const path = pathOf(move);
    const hasSameEnds = path[0] === premove[0] && path.at(-1) === premove.at(-1);
    return premove.every((square, hop) => path[hop] === square) || (hasSameEnds && premove.every((square) => path.includes(square)));
  });
  return { move: fitting.length === 1 ? fitting[0] : undefined, isAmbiguous: fitting.length > 1 };
}

/** @param {string[]} legal */
export const loneCapture = (legal) => (legal.length === 1 && isCapture(legal[0]) ? legal[0] : undefined);

/**
 * Call when the player's turn has just come.
 * @param {import("./model.js").MatchModel} model
 * @param {number[] | null} premove
 * @param {{play(move: string): void, tell(words: string): void}} page
 * @param {AbortSignal} signal
 */
export function playAhead(model, premove, { play, tell }, signal) {
  const { legal, fen, clock_running: isOnClock } = model.state;
  if (premove) {
    const { move, isAmbiguous } = resolve(premove, legal);
    if (move) return play(move);
    tell(isAmbiguous ? gettext("Your premove fits more than one move, so it was dropped.") : gettext("Your premove is not legal now, so it was dropped."));
  }
  const capture = setting("autoCapture") && loneCapture(legal);
  const isStillDue = () => !signal.aborted && model.canMove && model.state.fen === fen;
  if (capture) setTimeout(() => isStillDue() && play(capture), isOnClock ? 0 : CAPTURE_PAUSE_MS);
}

/** @param {number[]} path For a screen reader. */
export function describePremove(path) {
  const [from, to] = [path[0], path[path.length - 1]].map(labelOf);
  return path.length > 1 ? gettext("Premove from {from} to {to}.", { from, to }) : gettext("{square} selected for a premove.", { square: from });
}
