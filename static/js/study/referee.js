// @ts-check
// What the referee says of a position on a board where the visitor moves both sides.

import { ruleset } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { State } from "../rules/state.js";

/** @typedef {import("./tree.js").Node} Node */

/**
 * The legal and the forbidden moves, and how the game has ended if it has.
 * @param {State} state
 */
export function rulingOn(state) {
  try {
    return { ...state.choices(), outcome: state.outcome, countdown: state.countdown };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { legal: [], forbidden: {}, fault: gettext("This position has more jumps to choose from than this site can offer.") };
  }
}

/** Follows a tree of moves, so that each node has the draw counts of its own line. */
export class TreeReferee {
  /** @type {WeakMap<Node, State>} */
  #states = new WeakMap();
  /** @type {WeakMap<Node, ReturnType<rulingOn>>} */
  #rulings = new WeakMap();

  /** @param {{draws: string, fen: string, quiet?: number}} start */
  constructor(start) {
    this.start = State.start(ruleset, start);
  }

  /** @param {Node} node */
  stateAt(node) {
    let state = this.start;
    for (const step of node.path) {
      const { path, captured, crowned } = step.turn;
      state = this.#states.get(step) ?? state.after({ path, captured, crowns: crowned });
      this.#states.set(step, state);
    }
    return state;
  }

  /** @param {Node} node */
  rulingAt(node) {
    const ruling = this.#rulings.get(node) ?? rulingOn(this.stateAt(node));
    this.#rulings.set(node, ruling);
    return ruling;
  }
}
