// @ts-check
// Plays a ballot's three moves on the board, the first time that this tab shows the game.

import { gettext, pagePath } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { tellTurns } from "./news.js";

const TURN_MS = 900;
const key = () => `ballot:${pagePath()}`;

export class BallotPlayback {
  /** @type {number | null} */
  #timer = null;

  /**
   * @param {import("./model.js").MatchModel} model
   * @param {(animate?: boolean) => void} render
   */
  constructor(model, render) {
    this.model = model;
    this.render = render;
  }

  /** Until the game starts, the board keeps the ballot back. */
  startIfNew() {
    const { status, ply, opening_turns: turns } = this.model.state;
    if (!this.model.hasStarted) return this.model.browse(0);
    if (!turns || status === "over" || ply >= turns + 2 || recall(key(), false, "sessionStorage")) return;
    this.model.browse(0);
    remember(key(), true, "sessionStorage");
    this.#timer ??= setTimeout(() => this.#step(), TURN_MS);
  }

  /** Whether there was anything to stop. */
  stop() {
    if (this.#timer === null) return false;
    clearTimeout(this.#timer);
    this.#timer = null;
    return true;
  }

  /** It goes on through the first real move, if that has been made meanwhile. */
  #step() {
    const { model } = this;
    model.browse(model.shownPly + 1);
    this.#timer = model.browsing === null ? null : setTimeout(() => this.#step(), TURN_MS);
    tellTurns([model.shownTurn]);
    this.render(true);
  }

  get status() {
    const { model } = this;
    if (this.#timer === null || model.browsing === null) return null;
    const moves = model.state.moves.slice(0, model.state.opening_turns);
    return { headline: gettext("The ballot: {moves}", { moves: moves.join(" ") }), detail: gettext("These three moves are played for you."), tone: "calm" };
  }
}
