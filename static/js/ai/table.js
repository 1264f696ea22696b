// @ts-check
// The transposition table: what one search has learned of each position.

// An exact score is both.
export const [LOWER_BOUND, UPPER_BOUND] = [1, 2];
const MOST_BITS = 18;

// Zobrist's numbers, for each square and piece. They have 46 bits, so any sum is exact, and are fixed, so a search repeats.
let seed = 1;
const next23Bits = () => (seed = (seed * 48271) % 0x7fffffff) >> 8;
const NUMBERS = Float64Array.from({ length: 64 * 5 }, () => next23Bits() * 2 ** 23 + next23Bits());

/** @param {import("../rules/moves.js").Position} position */
export function keyOf({ turn, cells }) {
  let key = NUMBERS[turn + 2];
  for (let square = 1; square < cells.length; square++) key += NUMBERS[5 * square + cells[square] + 2];
  return key;
}

export class Table {
  /** @param {number} nodes How many the search may visit. */
  constructor(nodes) {
    const size = 2 ** Math.min(MOST_BITS, Math.ceil(Math.log2(nodes)));
    this.mask = size - 1;
    this.keys = new Float64Array(size);
    this.fields = new Int16Array(4 * size);
  }

  /** @param {number} key */
  find(key) {
    if (this.keys[key & this.mask] !== key) return null;
    const { fields } = this;
    const at = 4 * (key & this.mask);
    return { depth: fields[at], bound: fields[at + 1], score: fields[at + 2], route: fields[at + 3] };
  }

  /**
   * @param {number} key
   * @param {number} depth
   * @param {number} bound
   * @param {number} score
   * @param {number} route Of the best move.
   */
  store(key, depth, bound, score, route) {
    const { fields } = this;
    const at = 4 * (key & this.mask);
    this.keys[key & this.mask] = key;
    fields[at] = depth;
    fields[at + 1] = bound;
    fields[at + 2] = score;
    fields[at + 3] = route;
  }
}
