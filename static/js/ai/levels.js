// @ts-check
// The five levels, and how each chooses its move. games/ai/levels.py explains their faults, and a test holds those equal.

import { squaresOf } from "../rules/endings.js";
import { isKing, KING, positionAfter } from "../rules/moves.js";
import { canCapture } from "./mobility.js";
import { evaluationFor } from "./network.js";
import { distance, ruleOfThumb } from "./rule-of-thumb.js";
import { analyse } from "./search.js";

/**
 * @typedef {import("../rules/moves.js").Move} Move
 * @typedef {import("../rules/state.js").State} State
 */

/**
 * @typedef {object} Level
 * @property {Omit<import("./search.js").Settings, "evaluate">} search
 * @property {boolean} [network] Or else rules of thumb.
 * @property {boolean} [isWeak]
 * @property {number} [standardNodes] Under standard draws.
 * @property {Record<string, number>} [nodesIn] For the rulesets in which benchmarks/offline_levels.py finds that it needs others.
 * @property {number} [noise]
 * @property {number} [oversight]
 * @property {number} [flyingOversight]
 * @property {number} [shyness]
 * @property {number} [haste]
 * @property {Level} [whenAhead]
 */

const GLANCE = { nodes: 2000, depth: 1, prunes: false };

/**
 * With a smaller network, and no book or tablebase, levels 3 and 4 must search more than the server's to match them.
 * @type {Record<number, Level>}
 */
export const LEVELS = {
  1: { search: GLANCE, isWeak: true, noise: 12, oversight: 0.32, flyingOversight: 0.5, shyness: 0.75, haste: 14 },
  2: { search: GLANCE, isWeak: true, noise: 12, oversight: 0.11, flyingOversight: 0.2, shyness: 0.5 },
  3: {
    search: { nodes: 4000, depth: 4, prunes: false },
    network: true,
    isWeak: true,
    noise: 11,
    whenAhead: { search: GLANCE, noise: 22, oversight: 0.04, flyingOversight: 0.08 },
  },
  4: {
    search: { nodes: 7500 },
    network: true,
    standardNodes: 24_750,
    nodesIn: { american: 14_000, international: 13_000, russian: 10_000, brazilian: 8500, italian: 6500, "international-10": 4275 },
  },
  5: { search: { ms: 1000 }, network: true },
};
/** @type {Level} Even a beginner knows how to catch a last piece. */
const HUNTING = { search: { nodes: 5000 } };

// While this share of the pieces is left, a move this close to the best may be picked, so that no two games are alike.
const [OPENING_SHARE, LEEWAY] = [0.75, 4];
// A longer game has more moves on which to slip.
const OVERSIGHT_ON_10X10 = 0.85;
const [ENDING_PIECES, HOPELESS_GAP] = [8, 2];
// Enough to outweigh a two-for-one.
const DISLIKE = 150;
// Enough to outweigh the wish to keep away, and not the loss of a piece.
const BOLDNESS = 40;
// Under standard draws, a strong level would rather play on this much worse off than let the count run out.
const DRAW_AVERSION = 40;

export const piecesAtStart = (/** @type {State} */ { rules }) => rules.start.fen.split(",").length + 1;

/**
 * @param {State} state Of a game that has not ended.
 * @param {number} number
 * @param {() => number} [random]
 */
export async function chooseMove(state, number, random = Math.random) {
  if (!Object.hasOwn(LEVELS, number)) throw new RangeError(`The level must be 1, 2, 3, 4 or 5, not ${number}.`);
  const { rules, position, legalMoves } = state;
  if (legalMoves.length === 1) return legalMoves[0];
  const { turn, cells } = position;
  const [own, enemy] = [squaresOf(position, turn), squaresOf(position, -turn)];
  const pieces = own.length + enemy.length;
  const isOutnumbered = Boolean(LEVELS[number].isWeak) && enemy.length >= own.length + HOPELESS_GAP && pieces <= ENDING_PIECES;
  // Outnumbered, it comes out to fight rather than hiding until the draw, so the player can finish the game.
  const level = isOutnumbered ? { ...LEVELS[number], search: GLANCE, network: false } : adapted(LEVELS[number], state, own.length, enemy.length);
  const { noise = 0, oversight = 0, flyingOversight = 0, shyness = 0, haste = 0 } = level;
  const evaluate = level.network ? await evaluationFor(state) : ruleOfThumb(rules);

  const leeway = pieces >= OPENING_SHARE * piecesAtStart(state) ? LEEWAY : 1;
  const leavesBackRow = (/** @type {Move} */ { path }) => rules.crowns[path[0]] === -turn && !isKing(cells[path[0]]);
  const closesIn = (/** @type {Move} */ { path }) => distance(path[path.length - 1], enemy, rules) < distance(path[0], enemy, rules);
  const bonuses = shuffled(legalMoves, random).map((move) => {
    const habits = (leavesBackRow(move) ? haste : 0) + (isOutnumbered && closesIn(move) ? BOLDNESS : 0);
    return { move, bonus: habits + Math.round(noise * gaussian(random) + leeway * random()) };
  });

  const facesFlyingKing = rules.kings_fly && cells.includes(-turn * KING);
  if (random() < (facesFlyingKing ? flyingOversight : oversight) * (rules.size > 8 ? OVERSIGHT_ON_10X10 : 1)) {
    // It forgets the opponent's reply.
    const appeals = bonuses.map(({ move, bonus }) => bonus - evaluate(positionAfter(position, move)));
    return bonuses[appeals.indexOf(appeals.reduce((one, other) => Math.max(one, other)))].move;
  }
  const isShy = random() < shyness;
  const offersAPiece = (/** @type {Move} */ move) => !move.captured.length && canCapture(positionAfter(position, move).cells, -turn, rules);
  const swayed = new Map(bonuses.map(({ move, bonus }) => [move, bonus - (isShy && offersAPiece(move) ? DISLIKE : 0)]));
  return analyse(state, { ...level.search, evaluate }, swayed).move;
}

/**
 * How the level plays with these numbers of pieces.
 * @param {Level} level
 * @param {State} state
 * @param {number} own
 * @param {number} enemy
 * @returns {Level}
 */
function adapted(level, state, own, enemy) {
  if (level.isWeak) {
    if (own <= enemy) return level;
    return enemy === 1 ? HUNTING : (level.whenAhead ?? level);
  }
  const isStandard = state.draws === "standard";
  const nodes = (isStandard ? level.standardNodes : level.nodesIn?.[state.rules.code]) ?? level.search.nodes;
  return { ...level, search: { ...level.search, nodes, drawAversion: isStandard ? DRAW_AVERSION : 0 } };
}

/** @param {() => number} random */
function gaussian(random) {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/**
 * @param {Move[]} moves
 * @param {() => number} random
 */
function shuffled(moves, random) {
  const drawn = moves.map((move) => ({ move, lot: random() }));
  return drawn.sort((one, other) => one.lot - other.lot).map(({ move }) => move);
}
