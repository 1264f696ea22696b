// @ts-check
// One moment of a game: all that decides what may happen next, and whether it has ended.

import { countAfter, covers, squaresOf } from "./endings.js";
import { forbiddenCaptures } from "./forbidden.js";
import { compare, isKing, legalMoves, positionAfter } from "./moves.js";
import { readFen, writeFen, writePath } from "./notation.js";
import { rulesOf, sideOf } from "./rules.js";

/**
 * @typedef {import("./moves.js").Move} Move
 * @typedef {{reason: string, limit: number, left: number}} Countdown
 * @typedef {{winner: import("./rules.js").Side | null, reason: string}} Outcome
 */

/** @type {import("./rules.js").DrawRule} */
const NO_DRAWS = { quiet_limit: null, men_make_progress: true, repetition: false, one_each: false, endings: [] };

export class State {
  /** @type {Move[] | undefined} */
  #moves;

  /**
   * @param {import("./rules.js").Ruleset} ruleset
   * @param {{draws?: string, fen?: string, quiet?: number, endingCounts?: number[]}} [options]
   */
  static start(ruleset, { draws, fen, quiet = 0, endingCounts = [] } = {}) {
    return new State(rulesOf(ruleset), draws || ruleset.draws[0], readFen(fen || ruleset.start.fen, ruleset), quiet, [], endingCounts);
  }

  /**
   * @param {import("./rules.js").Rules} rules
   * @param {string} draws
   * @param {import("./moves.js").Position} position
   * @param {number} quiet The turns counted toward the automatic draw.
   * @param {string[]} seen The earlier positions that could still come round again, if a repetition draws.
   * @param {number[]} endingCounts One for each of the draw rule's endings.
   */
  constructor(rules, draws, position, quiet, seen, endingCounts) {
    this.rules = rules;
    this.draws = draws;
    this.drawRule = draws === "none" ? NO_DRAWS : rules.draw_rules[draws];
    this.position = position;
    this.quiet = quiet;
    this.seen = seen;
    this.endingCounts = endingCounts;
  }

  get fen() {
    return writeFen(this.position, this.rules);
  }

  get turn() {
    return sideOf(this.position.turn);
  }

  get quietLimit() {
    return this.drawRule.quiet_limit;
  }

  /** The limit that is nearest to drawing the game, or that has drawn it. */
  get countdown() {
    return this.#countdowns().sort((one, other) => one.left - other.left)[0] ?? null;
  }

  /** In order of path. */
  get legalMoves() {
    return this.outcome ? [] : this.#movesOnBoard();
  }

  /** @returns {Outcome | null} */
  get outcome() {
    const { position } = this;
    if (!this.#movesOnBoard().length) return { winner: sideOf(-position.turn), reason: squaresOf(position, position.turn).length ? "blocked" : "captured" };
    const reason = this.#drawnBy();
    return reason ? { winner: null, reason } : null;
  }

  /** @param {Move} move */
  write({ path, captured }) {
    return writePath(path, captured.length > 0, this.rules);
  }

  /** @param {string} text A whole move, as `write` gives it. */
  findMove(text) {
    return this.legalMoves.find((move) => this.write(move) === text) ?? null;
  }

  /** All that a board needs to take a move, or to say why it will not. */
  choices() {
    const legal = this.legalMoves;
    const forbidden = legal.length ? forbiddenCaptures(this.position, legal, this.rules) : [];
    return {
      legal: legal.map((move) => this.write(move)),
      forbidden: Object.fromEntries(forbidden.map(([path, rule]) => [writePath(path, true, this.rules), rule])),
    };
  }

  /** @param {Move} move A legal one. */
  after(move) {
    const { rules, drawRule, position: before } = this;
    const after = positionAfter(before, move);
    const progress = move.captured.length > 0 || (drawRule.men_make_progress && !isKing(before.cells[move.path[0]]));
    const seen = drawRule.repetition && !progress ? [...this.seen, this.fen] : [];
    const counts = drawRule.endings.map((limit, index) => countAfter(limit, this.endingCounts[index] ?? 0, { before, move, after }, rules));
    return new State(rules, this.draws, after, progress ? 0 : this.quiet + 1, seen, counts);
  }

  /**
   * The state after these moves. It throws at an illegal one.
   * @param {string[]} texts
   * @returns {State}
   */
  play(texts) {
    return texts.reduce((/** @type {State} */ state, text) => {
      const move = state.findMove(text);
      if (!move) throw new Error(`${text} is not legal in ${state.fen}.`);
      return state.after(move);
    }, this);
  }

  #movesOnBoard() {
    return (this.#moves ??= legalMoves(this.position, this.rules).sort((one, other) => compare(one.path, other.path)));
  }

  /** @returns {Countdown[]} Every limit whose count is running. */
  #countdowns() {
    const { endings, quiet_limit: limit, men_make_progress: menMakeProgress } = this.drawRule;
    const running = endings.flatMap((ending, index) => {
      const count = this.endingCounts[index] ?? 0;
      return covers(ending, this.position, this.rules, count > 0) ? [{ reason: ending.reason, limit: ending.turns, left: ending.turns - count }] : [];
    });
    return limit ? [...running, { reason: menMakeProgress ? "no_progress" : "no_capture", limit, left: limit - this.quiet }] : running;
  }

  #drawnBy() {
    const { drawRule, position, fen } = this;
    if (drawRule.one_each && [1, -1].every((sign) => squaresOf(position, sign).length === 1)) return "one_each";
    if (this.seen.filter((earlier) => earlier === fen).length >= 2) return "repetition";
    return this.#countdowns().find(({ left }) => left <= 0)?.reason;
  }
}
