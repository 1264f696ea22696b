// @ts-check
// How the higher levels judge a position: its material, corrected by a small network. docs/ai.md describes it.

import { kingValue, MAN_VALUE, ruleOfThumb } from "./rule-of-thumb.js";

/** @type {Record<string, () => Promise<{default: number[][]}>>} */
const WEIGHTS = {
  american: () => import("./networks/american.js"),
  international: () => import("./networks/international.js"),
  pool: () => import("./networks/pool.js"),
  russian: () => import("./networks/russian.js"),
  brazilian: () => import("./networks/brazilian.js"),
  italian: () => import("./networks/italian.js"),
  spanish: () => import("./networks/spanish.js"),
  czech: () => import("./networks/czech.js"),
  "international-10": () => import("./networks/international-10.js"),
};
const [FIRST, SECOND] = [32, 16];
const WEIGHT_UNIT = 64;
// A score of this size stands for an expected result of tanh(1).
export const SCALE = 120;
const MOP_UP_PIECES = 2;

/**
 * The best evaluation that there is for a search from this state.
 * @param {import("../rules/state.js").State} state
 */
export async function evaluationFor({ rules, position }) {
  const [fewer, more] = [1, -1].map((sign) => position.cells.filter((piece) => piece * sign > 0).length).sort((one, other) => one - other);
  // The network knows that such an ending is won, but not how to close in.
  if (fewer <= MOP_UP_PIECES && more > fewer && !rules.kings_fly) return ruleOfThumb(rules);
  return network((await WEIGHTS[rules.code]()).default, rules);
}

/**
 * @param {number[][]} weights For each layer, a row for each of its inputs, and then a row of biases.
 * @param {import("../rules/rules.js").Rules} rules
 * @returns {import("./rule-of-thumb.js").Evaluation}
 */
function network(weights, rules) {
  const [toFirst, toSecond, toOutput] = weights.map((layer) => new Int32Array(layer));
  const values = [MAN_VALUE, kingValue(rules), -MAN_VALUE, -kingValue(rules)];
  const second = new Int32Array(SECOND);
  const secondBiases = toSecond.slice(-SECOND).map((bias) => bias * WEIGHT_UNIT);
  // It sees the board from the mover's side. Each side's last view is kept, since the next differs in few squares.
  const views = [1, -1].map(() => ({ seen: new Int8Array(rules.squares.length + 1), first: toFirst.slice(-FIRST), material: 0 }));

  /**
   * @param {(typeof views)[0]} view
   * @param {number} square
   * @param {number} piece The mover's are positive.
   * @param {number} times 1 to add it, or -1 to take it away.
   */
  function count(view, square, piece, times) {
    const kind = piece > 0 ? piece - 1 : 1 - piece;
    const { first } = view;
    const row = FIRST * (4 * (square - 1) + kind);
    for (let unit = 0; unit < FIRST; unit++) first[unit] += times * toFirst[row + unit];
    view.material += times * values[kind];
  }

  return ({ turn, cells }) => {
    const view = views[turn > 0 ? 0 : 1];
    const { seen, first } = view;
    for (let square = 1; square < cells.length; square++) {
      const piece = turn > 0 ? cells[square] : 0 - cells[cells.length - square];
      if (piece === seen[square]) continue;
      if (seen[square]) count(view, square, seen[square], -1);
      if (piece) count(view, square, piece, 1);
      seen[square] = piece;
    }
    second.set(secondBiases);
    for (let input = 0; input < FIRST; input++) {
      const activity = first[input];
      if (activity > 0) for (let unit = 0; unit < SECOND; unit++) second[unit] += activity * toSecond[SECOND * input + unit];
    }
    let output = toOutput[SECOND] * WEIGHT_UNIT ** 2;
    for (let input = 0; input < SECOND; input++) if (second[input] > 0) output += second[input] * toOutput[input];
    return view.material + Math.round((SCALE * output) / WEIGHT_UNIT ** 3);
  };
}
