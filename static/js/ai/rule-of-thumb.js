// @ts-check
// How the lower levels judge a position. tests/js/test_ai.py holds it equal to games/ai/rule_of_thumb.py.

import { isKing } from "../rules/moves.js";
import { forward } from "../rules/rules.js";

/**
 * @typedef {import("../rules/rules.js").Rules} Rules
 * @typedef {(position: import("../rules/moves.js").Position) => number} Evaluation For the side to move, in hundredths of a man.
 */

export const MAN_VALUE = 100;
export const kingValue = (/** @type {Rules} */ rules) => (rules.kings_fly ? 250 : 135);

/** @type {Evaluation} */
export const countPieces = ({ turn, cells }) => MAN_VALUE * turn * cells.reduce((lead, piece) => lead + Math.sign(piece), 0);

/**
 * The king steps from a square to the nearest of some others.
 * @param {number} square
 * @param {number[]} others
 * @param {Rules} rules
 */
export function distance(square, others, { squares }) {
  const from = squares[square - 1];
  let nearest = Infinity;
  for (const other of others) {
    const to = squares[other - 1];
    nearest = Math.min(nearest, Math.max(Math.abs(from[1] - to[1]), Math.abs(from[2] - to[2])));
  }
  return nearest;
}

/**
 * @param {Rules} rules
 * @returns {Evaluation}
 */
export function ruleOfThumb(rules) {
  const { size, squares, diagonals } = rules;
  const isCentral = (/** @type {number} */ line) => Math.abs(line - (size - 1) / 2) < 2;
  // What each square is worth to the first mover. The second mover's squares are these in reverse.
  const worth = squares.map(([, row, column]) => {
    const advance = size - 1 - row;
    const fromSingleCorner = (row + column) % 2 ? column : size - 1 - column;
    return {
      centre: isCentral(row) && isCentral(column) ? 4 : 0,
      guard: advance ? 0 : 6 + (fromSingleCorner % 4 === 2 ? 4 : 0),
      nearCrown: (advance >= size / 2 ? 5 : 0) + (advance >= size - 3 ? 6 : 0),
    };
  });

  /**
   * @param {Int8Array} cells
   * @param {number} sign
   * @param {number[]} own
   * @param {number[]} enemy
   */
  function sideValue(cells, sign, own, enemy) {
    const isEnding = own.length + enemy.length <= (3 * squares.length) / 8;
    const guards = enemy.some((square) => !isKing(cells[square]));
    let value = 0;
    for (const square of own) {
      const { centre, guard, nearCrown } = worth[sign > 0 ? square - 1 : squares.length - square];
      value += centre;
      for (const way of forward(sign)) if (diagonals[square][way].length && !cells[diagonals[square][way][0]]) value += 2;
      if (!isKing(cells[square])) value += MAN_VALUE + (guards ? guard : 0) + (isEnding ? nearCrown : 0);
      // The leader's kings should be close to their prey.
      else value += kingValue(rules) - (own.length > enemy.length && enemy.length ? 3 * distance(square, enemy, rules) : 0);
    }
    return value;
  }

  return ({ turn, cells }) => {
    /** @type {number[][]} */
    const [own, enemy] = [[], []];
    for (let square = 1; square < cells.length; square++) if (cells[square]) (cells[square] * turn > 0 ? own : enemy).push(square);
    // A lead is worth more with fewer pieces left.
    const lead = Math.floor((400 * (own.length - enemy.length)) / (own.length + enemy.length + 2));
    return lead + sideValue(cells, turn, own, enemy) - sideValue(cells, -turn, enemy, own);
  };
}
