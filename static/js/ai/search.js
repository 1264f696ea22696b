// @ts-check
// Alpha-beta with iterative deepening, after games/ai/search.py. It never evaluates while a capture is pending.

import { isKing, legalMoves, positionAfter } from "../rules/moves.js";
import { readFen } from "../rules/notation.js";
import { canCapture, canStep } from "./mobility.js";
import { keyOf, LOWER_BOUND, Table, UPPER_BOUND } from "./table.js";

/**
 * @typedef {import("../rules/moves.js").Move} Move
 * @typedef {import("../rules/moves.js").Position} Position
 * @typedef {import("../rules/state.js").State} State
 * @typedef {{move: Move, score: number, line: Move[]}} Analysis The score is for the side to move, in hundredths of a man.
 */

/**
 * @typedef {object} Settings The search stops at the first limit that it reaches.
 * @property {import("./rule-of-thumb.js").Evaluation} evaluate
 * @property {number} [nodes]
 * @property {number} [depth]
 * @property {number} [ms]
 * @property {boolean} [prunes] Or else it looks at every move to the same depth.
 * @property {number} [drawAversion] It would rather play on this much worse off than draw.
 */

// A win in n moves scores WIN - n, and any score beyond DECIDED is such a result.
const WIN = 30_000;
export const DECIDED = 20_000;
const MAX_PLY = 100;
// Further behind than this, the evaluation is not trusted to prune.
const HOPELESS = 400;
const THREAT_MARGIN = 70;

/**
 * @param {State} state Of a game that has not ended.
 * @param {Settings} settings
 * @param {Map<Move, number>} [bonuses] Names the moves to consider, and sways the choice.
 */
export function analyse(state, settings, bonuses = evenly(state.legalMoves)) {
  return new Search(state, settings).deepen(bonuses);
}

export const evenly = (/** @type {Move[]} */ moves) => new Map(moves.map((move) => [move, 0]));

// The search counts a forced result's moves from the root. The table counts them from their position.
const fromRoot = (/** @type {number} */ score, /** @type {number} */ ply) => (Math.abs(score) < DECIDED ? score : score - Math.sign(score) * ply);
const routeOf = (/** @type {Move} */ { path }) => (path[0] << 6) | path[path.length - 1];

class Search {
  #nodes = 0;
  #mayStop = false;
  #isStopped = false;
  /** @type {Move[][]} The best line found from each ply on. */
  #lines = [];
  // How often each route has caused a cutoff, for each side.
  #history = [new Int32Array(64 * 64), new Int32Array(64 * 64)];

  /**
   * @param {State} state
   * @param {Settings} settings
   */
  constructor(state, { evaluate, nodes = Infinity, depth = MAX_PLY, ms = Infinity, prunes = true, drawAversion = 0 }) {
    this.root = state.position;
    this.rules = state.rules;
    this.drawRule = state.drawRule;
    this.evaluate = evaluate;
    this.prunes = prunes;
    this.drawAversion = drawAversion;
    this.limits = { nodes, depth, deadline: performance.now() + ms };
    this.table = new Table(nodes);
    // It keeps one count: that of the limit which will draw the game first.
    const { limit = Infinity, left = 0, reason = "no_progress" } = state.countdown ?? {};
    this.quietLimit = limit;
    this.rootQuiet = left && limit - left;
    this.menMakeProgress = reason === "no_progress";
    // The positions of the game that could come round again, and then those of the line being searched.
    this.keys = [...state.seen.map((fen) => keyOf(readFen(fen, state.rules))), keyOf(state.position)];
    this.rootIndex = state.seen.length;
  }

  /**
   * @param {Map<Move, number>} bonuses
   * @returns {Analysis}
   */
  deepen(bonuses) {
    const { root, rootQuiet } = this;
    const pieces = root.cells.filter(Boolean).length;
    const ranking = [...bonuses].map(([move, bonus]) => ({ move, bonus, score: 0, line: [move] }));
    for (let below = 0; below < this.limits.depth; below++) {
      for (const [place, choice] of [...ranking].entries()) {
        const { move, bonus } = choice;
        const [after, quiet] = [positionAfter(root, move), this.#quietAfter(root, rootQuiet, move)];
        const scoreWithin = (/** @type {number} */ alpha, /** @type {number} */ beta) =>
          -this.#search(after, 1, pieces - move.captured.length, quiet, below, -beta, -alpha);
        // No bonus sways the choice among forced results.
        const toBeat = ranking[0].score + (Math.abs(ranking[0].score) < DECIDED ? ranking[0].bonus - bonus : 0);
        const alpha = place ? toBeat : -WIN;
        const score = !place || scoreWithin(alpha, alpha + 1) > alpha ? scoreWithin(alpha, WIN) : alpha;
        if (this.#isStopped) return ranking[0];
        if (score <= alpha) continue;
        Object.assign(choice, { score, line: [move, ...this.#lines[1]] });
        ranking.unshift(...ranking.splice(place, 1));
      }
      // The first iteration always finishes, so that there is a move to play.
      this.#mayStop = true;
      if (WIN - Math.abs(ranking[0].score) <= below) break;
    }
    return ranking[0];
  }

  /**
   * @param {Position} position
   * @param {number} ply
   * @param {number} pieces
   * @param {number} quiet
   * @param {number} depth 0 is the horizon. Below it, a threat has been looked into already.
   * @param {number} alpha
   * @param {number} beta
   * @returns {number}
   */
  #search(position, ply, pieces, quiet, depth, alpha, beta) {
    const { rules, table } = this;
    const { turn, cells } = position;
    const isPrincipal = beta - alpha > 1;
    this.#countNode();
    if (isPrincipal) this.#lines[ply] = [];
    const capturing = canCapture(cells, turn, rules);
    if (!capturing && !canStep(cells, turn, rules)) return ply - WIN;
    this.keys[this.rootIndex + ply] = keyOf(position);
    if (this.#isDrawn(ply, pieces, quiet)) return ply % 2 ? this.drawAversion : -this.drawAversion;

    const mayPrune = this.prunes && !isPrincipal && -HOPELESS < beta && beta < DECIDED;
    let standing = beta;
    if (!capturing || ply >= MAX_PLY) {
      // A lead fades as the draw nears, so the leader seeks to reset the count and the other to run it out.
      standing = Math.trunc(this.evaluate(position) * (1 - quiet / this.quietLimit / 2));
      if (depth < 0 || ply >= MAX_PLY) return standing;
      if (depth === 0 && !(this.prunes && Math.abs(standing - beta) < THREAT_MARGIN && canCapture(cells, -turn, rules))) return standing;
      // Reverse futility pruning.
      const surplus = standing - beta - 30 - 10 * depth;
      if (mayPrune && depth <= 8 && surplus >= 0 && (surplus >= 60 || !canCapture(cells, -turn, rules))) return beta;
    }

    // Near the automatic draw, the count is part of the position.
    const key = this.keys[this.rootIndex + ply] + (this.quietLimit - quiet <= 32 ? quiet : 0);
    const known = table.find(key);
    if (known && known.depth >= depth && !isPrincipal) {
      const score = fromRoot(known.score, ply);
      if (known.bound & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) return score;
    }
    if (mayPrune && depth >= 3 && !capturing && standing >= beta) {
      // ProbCut: what a shallow search finds far above beta, a deep one would too.
      const raised = beta + 30 + 3 * depth;
      if (this.#search(position, ply, pieces, quiet, Math.floor(0.4 * depth), raised - 1, raised) >= raised) return beta;
    }

    const moves = legalMoves(position, rules);
    const history = this.#history[ply % 2];
    // A lone capture costs no depth.
    const below = capturing && (moves.length === 1 || depth <= 0) ? depth : depth - 1;
    let [best, bestRoute, bound] = [-WIN, known?.route ?? 0, UPPER_BOUND];
    for (let index = 0; index < moves.length && best < beta; index++) {
      const move = pickMove(moves, index, bestRoute, history);
      const after = positionAfter(position, move);
      const left = pieces - move.captured.length;
      const later = this.#quietAfter(position, quiet, move);
      // A late move must beat alpha at a reduced depth, then at the full one, before it gets the full window.
      const reduces = this.prunes && !capturing && depth >= 2 && index >= 2;
      const reduced = reduces ? Math.max(0, below - Math.floor(0.6 + 0.8 * Math.log(depth) * Math.log(index + 1))) : below;
      let score = -this.#search(after, ply + 1, left, later, reduced, index ? -alpha - 1 : -beta, -alpha);
      if (score > alpha && reduced < below) score = -this.#search(after, ply + 1, left, later, below, -alpha - 1, -alpha);
      if (score > alpha && score < beta && index) score = -this.#search(after, ply + 1, left, later, below, -beta, -alpha);
      if (this.#isStopped) return 0;
      best = Math.max(best, score);
      if (score >= beta) history[routeOf(move)] += depth * depth + 1;
      else if (score <= alpha) history[routeOf(move)] -= depth;
      if (score <= alpha) continue;
      alpha = score;
      bestRoute = routeOf(move);
      bound = score >= beta ? LOWER_BOUND : LOWER_BOUND | UPPER_BOUND;
      if (isPrincipal && score < beta) this.#lines[ply] = [move, ...this.#lines[ply + 1]];
    }
    if (depth >= 0) table.store(key, depth, bound, fromRoot(best, -ply), bestRoute);
    return best;
  }

  #countNode() {
    const { nodes, deadline } = this.limits;
    const isSpent = ++this.#nodes >= nodes || (this.#nodes % 256 === 0 && performance.now() >= deadline);
    if (isSpent && this.#mayStop) this.#isStopped = true;
  }

  /**
   * @param {Position} position
   * @param {number} quiet
   * @param {Move} move
   */
  #quietAfter({ cells }, quiet, { path, captured }) {
    return captured.length || (this.menMakeProgress && !isKing(cells[path[0]])) ? 0 : quiet + 1;
  }

  /**
   * @param {number} ply
   * @param {number} pieces
   * @param {number} quiet
   */
  #isDrawn(ply, pieces, quiet) {
    if (quiet >= this.quietLimit || (this.drawRule.one_each && pieces === 2)) return true;
    if (!this.drawRule.repetition) return false;
    // One repetition is scored as the draw: whoever allowed it can allow the next.
    const now = this.rootIndex + ply;
    for (let back = 4; back <= Math.min(quiet, now); back += 2) if (this.keys[now - back] === this.keys[now]) return true;
    return false;
  }
}

/**
 * Brings the likeliest of the moves from `index` on to that place: the table's, the largest capture, or the best so far elsewhere.
 * @param {Move[]} moves
 * @param {number} index
 * @param {number} firstRoute
 * @param {Int32Array} history
 */
function pickMove(moves, index, firstRoute, history) {
  let [chosen, highest] = [index, -Infinity];
  for (let other = index; other < moves.length; other++) {
    const route = routeOf(moves[other]);
    const promise = route === firstRoute ? 1e9 : 1e6 * moves[other].captured.length + history[route];
    if (promise > highest) [chosen, highest] = [other, promise];
  }
  [moves[index], moves[chosen]] = [moves[chosen], moves[index]];
  return moves[index];
}
