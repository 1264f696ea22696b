// @ts-check
// Whether a side has a capture or a step. Most of the search's nodes need no more, and listing the moves takes far longer.

import { isKing } from "../rules/moves.js";
import { EVERY_WAY, forward } from "../rules/rules.js";

/** @typedef {import("../rules/rules.js").Rules} Rules */

/**
 * @param {Int8Array} cells
 * @param {number} sign
 * @param {Rules} rules
 */
export function canCapture(cells, sign, rules) {
  for (let square = 1; square < cells.length; square++) {
    if (cells[square] * sign <= 0) continue;
    const king = isKing(cells[square]);
    const ways = king || rules.men_capture_backward ? EVERY_WAY : forward(sign);
    for (let index = 0; index < ways.length; index++) {
      const run = rules.diagonals[square][ways[index]];
      let gap = 0;
      while (king && rules.kings_fly && gap < run.length && !cells[run[gap]]) gap++;
      if (gap + 1 >= run.length || cells[run[gap]] * sign >= 0 || cells[run[gap + 1]]) continue;
      if (king || rules.men_capture_kings || !isKing(cells[run[gap]])) return true;
    }
  }
  return false;
}

/**
 * @param {Int8Array} cells
 * @param {number} sign
 * @param {Rules} rules
 */
export function canStep(cells, sign, { diagonals }) {
  for (let square = 1; square < cells.length; square++) {
    if (cells[square] * sign <= 0) continue;
    for (const way of isKing(cells[square]) ? EVERY_WAY : forward(sign)) {
      if (diagonals[square][way].length && !cells[diagonals[square][way][0]]) return true;
    }
  }
  return false;
}
