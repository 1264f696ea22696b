// @ts-check
// How long an ending with a king on each side may last. games/engine/draws.py explains a limit's fields.

import { isKing } from "./moves.js";

/**
 * @typedef {import("./moves.js").Position} Position
 * @typedef {import("./rules.js").EndingLimit} EndingLimit
 * @typedef {import("./rules.js").Rules} Rules
 */

/**
 * @param {Position} position
 * @param {number} sign
 */
export function squaresOf({ cells }, sign) {
  return [...cells.keys()].filter((square) => cells[square] * sign > 0);
}

/**
 * @param {EndingLimit} limit
 * @param {Position} position
 * @param {Rules} rules
 * @param {boolean} hasStarted
 */
export function covers(limit, position, rules, hasStarted) {
  const [weaker, stronger] = [squaresOf(position, 1), squaresOf(position, -1)].sort((one, other) => one.length - other.length);
  const kings = (/** @type {number[]} */ squares) => squares.filter((square) => isKing(position.cells[square])).length;
  const isOnDiagonal = (/** @type {number} */ square) => rules.long_diagonal.includes(square);
  if (!limit.pieces.includes(weaker.length + stronger.length)) return false;
  if (!kings(weaker) || kings(stronger) < limit.kings || (limit.lone_king && weaker.length > 1)) return false;
  if (limit.diagonal === "held_by_lone_king") return weaker.every(isOnDiagonal);
  if (limit.diagonal === "reached_by_stronger_side") return hasStarted || stronger.some(isOnDiagonal);
  return true;
}

/**
 * @param {EndingLimit} limit
 * @param {number} count
 * @param {{before: Position, move: import("./moves.js").Move, after: Position}} turn
 * @param {Rules} rules
 */
export function countAfter(limit, count, { before, move, after }, rules) {
  if (limit.restarts && (move.captured.length || move.crowns)) return 0;
  return covers(limit, before, rules, count > 0) && covers(limit, after, rules, true) ? count + 1 : 0;
}
