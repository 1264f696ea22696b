// @ts-check
// Shows lines of moves on a board, one turn at a time.

import { readFen, replay } from "../board/position.js";
import { pathOf, ruleset } from "../board/ruleset.js";
import { pgettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { describeTurn } from "../table/words.js";

const TURN_MS = 850;
const HOP_MS = 210;

/**
 * @typedef {object} View
 * @property {string[]} [legal]
 * @property {Record<string, string>} [forbidden]
 * @property {{move: string, style?: string}[]} [arrows]
 * @property {number[]} [marks]
 * @property {boolean} [animate]
 */

export class Playback {
  start = readFen(ruleset.start.fen);
  #wake = () => {};
  // Goes up with each `stop`, so that a line in progress can tell that it is no longer wanted.
  #stops = 0;

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * @param {string[]} moves From `start`.
   * @param {View} [view]
   */
  draw(moves, { legal = [], forbidden = {}, arrows = [], marks = [], animate = false } = {}) {
    const lastTurn = replay(this.start, moves).at(-1);
    const drawn = arrows.map(({ move, style }) => ({ path: pathOf(move), style }));
    this.board.show(/** @type {any} */ ({ position: lastTurn?.after ?? this.start, lastTurn, legal, forbidden, animate, arrows: drawn }));
    for (const [square, element] of this.board.drawing.squares) {
      element.classList.toggle("pointed", marks.includes(square));
      element.ariaDescription = marks.includes(square) ? pgettext("square", "marked") : null;
    }
    if (!animate || !lastTurn) return;
    announce(describeTurn(lastTurn));
  }

  /**
   * Plays the moves after the first `from`. With `styleOf`, an arrow shows each move before it is made.
   * @param {string[]} moves
   * @param {number} from
   * @param {{styleOf?: (index: number) => string, marks?: number[]}} [options]
   * @returns {Promise<boolean>} False if it was stopped.
   */
  async play(moves, from, { styleOf, marks = [] } = {}) {
    for (let index = from; index < moves.length; index++) {
      if (styleOf) {
        this.draw(moves.slice(0, index), { arrows: [{ move: moves[index], style: styleOf(index) }], marks });
        if (!(await this.wait(0.6 * TURN_MS))) return false;
      }
      this.draw(moves.slice(0, index + 1), { animate: true, marks });
      const rest = styleOf ? 0.4 * TURN_MS : index + 1 < moves.length ? TURN_MS : 0;
      if (!(await this.wait(rest + HOP_MS * (pathOf(moves[index]).length - 1)))) return false;
    }
    return true;
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<boolean>} False if it was stopped.
   */
  async wait(milliseconds) {
    const stops = this.#stops;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, milliseconds);
    });
    return stops === this.#stops;
  }

  stop() {
    this.#stops += 1;
    this.#wake();
  }
}
