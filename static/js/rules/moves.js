// @ts-check
// How pieces move and capture. tests/js/test_referee.py holds this folder equal to games/engine/.

import { EVERY_WAY, forward } from "./rules.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {{path: number[], captured: number[], crowns: boolean}} Move
 * @typedef {{turn: number, cells: Int8Array}} Position `cells[square]` is 0, ±MAN or ±KING. The first mover's sign is +1.
 */

export const [MAN, KING] = [1, 2];
// Kings on a crowded 10×10 board can have more routes than a page could list.
const MOST_JUMPS = 200_000;

export const isKing = (/** @type {number} */ piece) => Math.abs(piece) === KING;

/**
 * The higher, the more binding. Lists compare item by item.
 * @type {Record<import("./rules.js").Priority, (move: Move, cells: Int8Array) => number[]>}
 */
export const RANKS = {
  most_pieces: ({ captured }) => [captured.length],
  by_a_king: ({ path }, cells) => [Number(isKing(cells[path[0]]))],
  most_kings: ({ captured }, cells) => [captured.filter((square) => isKing(cells[square])).length],
  kings_earliest: ({ captured }, cells) => captured.map((square) => Number(isKing(cells[square]))),
};

/**
 * Orders lists of numbers as a dictionary orders words.
 * @param {number[]} one
 * @param {number[]} other
 */
export function compare(one, other) {
  const shared = Math.min(one.length, other.length);
  for (let index = 0; index < shared; index++) if (one[index] !== other[index]) return one[index] - other[index];
  return one.length - other.length;
}

/**
 * Every move of the side to move, in no set order. Capturing is compulsory.
 * @param {Position} position
 * @param {Rules} rules
 */
export function legalMoves(position, rules) {
  let moves = captures(position, rules, rules.kings_land_to_capture);
  if (!moves.length) return steps(position, rules);
  for (const priority of rules.capture_priority) {
    const ranks = moves.map((move) => RANKS[priority](move, position.cells));
    const highest = ranks.reduce((best, rank) => (compare(rank, best) > 0 ? rank : best));
    moves = moves.filter((_, index) => compare(ranks[index], highest) === 0);
  }
  return moves;
}

/**
 * @param {Position} position
 * @param {Move} move A legal one.
 * @returns {Position}
 */
export function positionAfter({ turn, cells }, { path, captured, crowns }) {
  const next = cells.slice();
  next[path[0]] = 0;
  for (const square of captured) next[square] = 0;
  next[path[path.length - 1]] = crowns ? KING * turn : cells[path[0]];
  return { turn: -turn, cells: next };
}

/**
 * @param {Position} position
 * @param {Rules} rules
 */
function steps({ turn, cells }, rules) {
  /** @type {Move[]} */
  const moves = [];
  for (let square = 1; square < cells.length; square++) {
    if (cells[square] * turn <= 0) continue;
    const king = isKing(cells[square]);
    for (const way of king ? EVERY_WAY : forward(turn)) {
      for (const target of rules.diagonals[square][way]) {
        if (cells[target]) break;
        moves.push({ path: [square, target], captured: [], crowns: !king && rules.crowns[target] === turn });
        if (!(king && rules.kings_fly)) break;
      }
    }
  }
  return moves;
}

/**
 * Every whole chain of jumps, before any priority. It throws a RangeError if there are too many to list.
 * @param {Position} position
 * @param {Rules} rules
 * @param {boolean} landsToCapture Whether a flying king must land where it can capture again.
 */
export function captures({ turn, cells }, rules, landsToCapture) {
  /** @type {Move[]} */
  const moves = [];
  /** @type {number[][]} */
  const [path, captured] = [[], []];
  const menWays = rules.men_capture_backward ? EVERY_WAY : forward(turn);
  let jumps = 0;
  // The moving piece is in the player's hand, and jumped pieces stay in the way until the move ends.
  const isEmpty = (/** @type {number} */ square) => !cells[square] || square === path[0];

  /**
   * Adds each chain that goes on from the end of `path`, and says whether there was one.
   * @param {boolean} king
   * @returns {boolean}
   */
  function jumpOn(king) {
    const [before, flies] = [moves.length, king && rules.kings_fly];
    for (const way of king ? EVERY_WAY : menWays) {
      const run = rules.diagonals[path[path.length - 1]][way];
      let gap = 0;
      while (flies && gap < run.length && isEmpty(run[gap])) gap++;
      if (gap + 1 >= run.length || cells[run[gap]] * turn >= 0 || !isEmpty(run[gap + 1])) continue;
      if (captured.includes(run[gap]) || (isKing(cells[run[gap]]) && !king && !rules.men_capture_kings)) continue;
      let end = gap + 2;
      while (flies && end < run.length && isEmpty(run[end])) end++;
      captured.push(run[gap]);
      land(run.slice(gap + 1, end), king);
      captured.pop();
    }
    return moves.length > before;
  }

  /**
   * @param {number[]} landings The empty squares behind the piece just jumped.
   * @param {boolean} king
   */
  function land(landings, king) {
    const lastSquares = landings.filter((square) => {
      if (++jumps > MOST_JUMPS) throw new RangeError("The position has too many captures.");
      path.push(square);
      const goesOn = jumpOn(king || (rules.crowns_in_passing && rules.crowns[square] === turn));
      path.pop();
      return !goesOn;
    });
    if (landsToCapture && lastSquares.length < landings.length) return;
    for (const square of lastSquares) {
      const crowns = !isKing(cells[path[0]]) && (king || rules.crowns[square] === turn);
      moves.push({ path: [...path, square], captured: [...captured], crowns });
    }
  }

  for (let square = 1; square < cells.length; square++) {
    if (cells[square] * turn <= 0) continue;
    path[0] = square;
    jumpOn(isKing(cells[square]));
  }
  return moves;
}
