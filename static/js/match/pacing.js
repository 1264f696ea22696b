// @ts-check
// An AI that answers in a millisecond is hard to follow, so its move waits a moment. On a clock nothing waits.

import { opponent } from "../board/position.js";

const AI_PAUSE_MS = 650;
const HOP_MS = 120;

export class Pacing {
  /** @type {any} The state that is being held back. */
  #held = null;
  #lastTurnAt = 0;
  #timer = 0;

  /**
   * @param {import("./model.js").MatchModel} model
   * @param {(state: any) => void} show
   */
  constructor(model, show) {
    this.model = model;
    this.show = show;
  }

  /** The latest state that has come, shown or not. */
  get latest() {
    return this.#held ?? this.model.state;
  }

  /** @param {number} [part] How much of the pause has passed already. */
  noteTurn(part = 0) {
    this.#lastTurnAt = performance.now() - part * AI_PAUSE_MS;
  }

  /** @param {any} state */
  hear(state) {
    const { turns = [] } = this.model;
    const aiMoved = state.ply > turns.length && state.players[opponent(state.turn)].kind === "ai";
    const pause = AI_PAUSE_MS + HOP_MS * (turns.at(-1)?.captured.length ?? 0);
    const wait = aiMoved && !state.clock_running ? this.#lastTurnAt + pause - performance.now() : 0;
    if (wait <= 0) return this.showNow(state);
    this.stop();
    this.#held = state;
    this.#timer = setTimeout(() => this.showNow(state), wait);
  }

  /** @param {any} state */
  showNow(state) {
    this.stop();
    this.show(state);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#held = null;
  }
}
