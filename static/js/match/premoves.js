// @ts-check
// Moves that the page makes for its player: a premove when their turn comes, and a lone capture if they have asked for that.

import { isCapture } from "../board/position.js";
import { labelOf, pathOf, ruleset } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { EVERY_WAY, forward, rulesOf, signOf } from "../rules/rules.js";

/** @typedef {{pieces: Map<number, {side: string, king: boolean}>}} Position */

/**
 * Where a piece could go if the other pieces stood just right.
 * @param {Position} position
 * @param {number} from
 */
export function reach({ pieces }, from) {
  const { side = "red", king = false } = pieces.get(from) ?? {};
  const { diagonals, kings_fly: fly, men_capture_backward: backward, crowns_in_passing: crownsInPassing } = rulesOf(ruleset);
  const steps = king ? EVERY_WAY : forward(signOf(side));
  const jumps = backward ? EVERY_WAY : steps;
  const near = king && fly ? diagonals[from].flat() : [...steps.map((way) => diagonals[from][way][0]), ...jumps.map((way) => diagonals[from][way][1])];
  const far = new Set((king && fly) || crownsInPassing ? diagonals.keys() : [from]);
  // A set's loop also visits what is added meanwhile.
  for (const square of far) for (const way of jumps) far.add(diagonals[square][way]?.[1] ?? from);
  return { near: near.filter(Boolean), far: [...far].filter((square) => square && square !== from) };
}

/**
 * The one legal move that ends on the premove's second square, or lands there first. With none or several, nothing is guessed.
 * @param {number[]} premove
 * @param {string[]} legal
 * @returns {{move?: string, isAmbiguous: boolean}}
 */
export function resolve([from, to], legal) {
  const fitting = legal.filter((move) => {
    const path = pathOf(move);
    return path[0] === from && (path[1] === to || path.at(-1) === to);
  });
  return { move: fitting.length === 1 ? fitting[0] : undefined, isAmbiguous: fitting.length > 1 };
}

/** @param {string[]} legal */
export const loneCapture = (legal) => (legal.length === 1 && isCapture(legal[0]) ? legal[0] : undefined);

/** @param {number[]} path For a screen reader. */
export function describePremove(path) {
  const [from, to] = path.map(labelOf);
  return to ? gettext("Premove from {from} to {to}.", { from, to }) : gettext("{square} selected for a premove.", { square: from });
}
