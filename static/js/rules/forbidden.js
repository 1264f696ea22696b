// @ts-check
// The captures that look possible but that a rule forbids, so that a board can say which rule that is.

import { captures, compare, isKing, MAN, RANKS } from "./moves.js";
import { EVERY_WAY, forward } from "./rules.js";

/**
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./moves.js").Position} Position
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {[path: number[], rule: string]} Forbidden
 */

const MOST_LISTED = 100;

/**
 * A route for each wrong turning, and to each wrong last square.
 * @param {Position} position
 * @param {Move[]} legal Not empty.
 * @param {Rules} rules
 */
export function forbiddenCaptures(position, legal, rules) {
  /** @type {Forbidden[]} */
  const found = [];
  const begun = new Set(legal.flatMap(({ path }) => beginnings(path)));
  const [turnings, ends] = [new Set(), new Set()];
  for (const [path, rule] of passedOver(position, legal, rules)) {
    if (found.length === MOST_LISTED) break;
    const [turning, end] = [beginnings(path).find((part) => !begun.has(part)), `${path[0]},${path.at(-1)}`];
    if (turnings.has(turning) && ends.has(end)) continue;
    found.push([path, rule]);
    turnings.add(turning);
    ends.add(end);
  }
  return [...found, ...barredJumps(position, rules)];
}

const beginnings = (/** @type {number[]} */ path) => path.slice(1).map((_, hops) => String(path.slice(0, hops + 2)));

/**
 * The captures that a free choice would add, those that come nearest to being legal first.
 * @param {Position} position
 * @param {Move[]} legal
 * @param {Rules} rules
 * @returns {Forbidden[]}
 */
function passedOver(position, legal, rules) {
  if (!legal[0].captured.length) return [];
  const rank = (/** @type {import("./rules.js").Priority} */ priority, /** @type {Move} */ move) => RANKS[priority](move, position.cells);
  const ranks = (/** @type {Move} */ move) => rules.capture_priority.flatMap((priority) => rank(priority, move));
  // Each jump after which a legal move goes on: the way to it, and the pieces taken with it.
  const goingOn = new Set(legal.flatMap(({ path, captured }) => captured.map((_, jumps) => `${path.slice(0, jumps)};${captured.slice(0, jumps)}`)));
  const allowed = new Set(legal.map(({ path }) => String(path)));
  const lostOn = (/** @type {Move} */ move) => rules.capture_priority.find((priority) => compare(rank(priority, move), rank(priority, legal[0])));
  return captures(position, rules, false)
    .filter(({ path }) => !allowed.has(String(path)))
    .sort((one, other) => compare(ranks(other), ranks(one)) || compare(one.path, other.path))
    .map((move) => [move.path, goingOn.has(`${move.path.slice(0, -1)};${move.captured}`) ? "land_to_capture" : String(lostOn(move))]);
}

/**
 * The jumps that a man has room for, but may not make.
 * @param {Position} position
 * @param {Rules} rules
 * @returns {Generator<Forbidden>}
 */
function* barredJumps({ turn, cells }, rules) {
  for (const [square, piece] of cells.entries()) {
    if (piece !== MAN * turn) continue;
    for (const way of EVERY_WAY) {
      const [victim, landing] = rules.diagonals[square][way];
      if (!landing || cells[landing] || cells[victim] * turn >= 0) continue;
      if (!rules.men_capture_backward && !forward(turn).includes(way)) yield [[square, landing], "backward_capture"];
      else if (!rules.men_capture_kings && isKing(cells[victim])) yield [[square, landing], "man_takes_king"];
    }
  }
}
