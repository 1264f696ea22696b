// @ts-check
// A ruleset's values, as games/templatetags/boards.py describes them, and the board's geometry that follows from them.

/**
 * @typedef {"red" | "black"} Side The first and the second mover.
 * @typedef {"most_pieces" | "by_a_king" | "most_kings" | "kings_earliest"} Priority
 */

/**
 * @typedef {object} EndingLimit
 * @property {string} reason
 * @property {number} turns
 * @property {number[]} pieces
 * @property {boolean} lone_king
 * @property {number} kings
 * @property {"held_by_lone_king" | "reached_by_stronger_side" | null} diagonal
 * @property {boolean} restarts
 */

/** @typedef {{quiet_limit: number | null, men_make_progress: boolean, repetition: boolean, one_each: boolean, endings: EndingLimit[]}} DrawRule */

/**
 * @typedef {object} Ruleset games/engine/rulesets.py says what each rule means.
 * @property {string} code
 * @property {string} name
 * @property {number} size
 * @property {[label: string, row: number, column: number][]} squares From square 1 on, with the first mover at the bottom.
 * @property {Record<string, {name: string, colour: string, letter: string, crowns_on: number[]}>} sides
 * @property {boolean} letters Whether players write c3 for a square, and not its number.
 * @property {string} capture_sign
 * @property {boolean} kings_fly
 * @property {boolean} kings_land_to_capture
 * @property {boolean} men_capture_backward
 * @property {boolean} men_capture_kings
 * @property {boolean} crowns_in_passing
 * @property {Priority[]} capture_priority
 * @property {number[]} long_diagonal
 * @property {{fen: string, legal: string[]}} start
 * @property {string[]} draws The choices that players have, the default first.
 * @property {Record<string, DrawRule>} draw_rules
 * @property {boolean} has_ballots
 * @property {string[]} ballots Each is three moves, with spaces between them.
 */

/**
 * @typedef {object} Geometry
 * @property {number[][][]} diagonals For each square and direction, the squares up to the edge, nearest first.
 * @property {Int8Array} crowns For each square, the sign of the side whose men are crowned there, or 0.
 */

/** @typedef {Ruleset & Geometry} Rules */

// In rows and columns on screen. The first mover's men go the first two ways.
const STEPS = [[-1, 1], [-1, -1], [1, 1], [1, -1]];
export const EVERY_WAY = [0, 1, 2, 3];
const [UP, DOWN] = [[0, 1], [2, 3]];

export const forward = (/** @type {number} */ sign) => (sign > 0 ? UP : DOWN);
/** @returns {Side} */
export const sideOf = (/** @type {number} */ sign) => (sign > 0 ? "red" : "black");
export const signOf = (/** @type {string} */ side) => (side === "red" ? 1 : -1);

/** @type {WeakMap<Ruleset, Rules>} */
const known = new WeakMap();

/** @param {Ruleset} ruleset */
export function rulesOf(ruleset) {
  const rules = known.get(ruleset) ?? { ...ruleset, ...geometryOf(ruleset) };
  known.set(ruleset, rules);
  return rules;
}

/**
 * @param {Ruleset} ruleset
 * @returns {Geometry}
 */
function geometryOf({ size, squares, sides }) {
  const squareAt = new Map(squares.map(([, row, column], index) => [`${row},${column}`, index + 1]));
  const diagonals = squares.map(([, row, column]) =>
    STEPS.map(([down, right]) =>
      Array.from({ length: size }, (_, step) => squareAt.get(`${row + down * (step + 1)},${column + right * (step + 1)}`) ?? 0).filter(Boolean),
    ),
  );
  const crowns = new Int8Array(squares.length + 1);
  for (const [side, { crowns_on: row }] of Object.entries(sides)) for (const square of row) crowns[square] = signOf(side);
  return { diagonals: [[], ...diagonals], crowns };
}
