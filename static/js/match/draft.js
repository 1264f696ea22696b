// @ts-check
// Keeps a slow game's move in this browser until the server has it, so that leaving the page loses nothing.

import { recallOwn, rememberOwn } from "../offline/device.js";

/** @typedef {{game: string, move: string, ply: number, fen: string, version: number, isConfirmed: boolean, unsent: boolean}} Draft */

const KEY = "unsent-moves";
// More than a visitor can have open games. The rest are from games that went on elsewhere.
const KEPT = 200;

/** @returns {Draft[]} */
const drafts = () => recallOwn(KEY, []);

/**
 * The game's unsent move, if it is still for this position.
 * @param {string} game
 * @param {{ply: number, fen: string}} state
 */
export const draftFor = (game, { ply, fen }) => drafts().find((draft) => draft.game === game && draft.ply === ply && draft.fen === fen);

export class MoveDraft {
  #written = "null";

  /**
   * @param {string} game
   * @param {import("./model.js").MatchModel} model
   */
  constructor(game, model) {
    this.game = game;
    this.model = model;
  }

  /** Puts the move back on the board. */
  restore() {
    const { model } = this;
    this.#written = JSON.stringify(drafts().find(({ game }) => game === this.game) ?? null);
    const draft = draftFor(this.game, model.state);
    if (!draft || !model.canMove) return;
    model.propose(draft.move);
    // If the game has changed, the move may have been played and taken back, or may decline an offer.
    model.isConfirmed = draft.isConfirmed && draft.version === model.state.version;
  }

  /** It writes only a change, so that a second tab leaves the first one's move alone. */
  save() {
    const { pending: move, isConfirmed, isSlow, isSeated, state } = this.model;
    if (!isSlow || !isSeated) return;
    const draft = move && { game: this.game, move, ply: state.ply, fen: state.fen, version: state.version, isConfirmed, unsent: isConfirmed };
    if (JSON.stringify(draft) === this.#written) return;
    this.#written = JSON.stringify(draft);
    const others = drafts().filter(({ game }) => game !== this.game);
    rememberOwn(KEY, [...others, draft].filter(Boolean).slice(-KEPT));
  }
}
