// @ts-check
// The coach's warning about a move that the server has not yet played.

import { replay } from "../board/position.js";
import { pathOf, sideName } from "../board/ruleset.js";
import { gettext, ngettext } from "../i18n.js";
import { changeSetting, setting } from "../settings/settings.js";
import { announce } from "../table/announcer.js";
import { tellTurns } from "./news.js";

const TURN_MS = 1000;

/** @typedef {{move: string, ply: number, line: string[], lost: number}} Warning */

export class Coach {
  /** @type {Warning | null} */
  #warning = null;
  /** @type {ReturnType<typeof import("../board/position.js").applyMove>[]} */
  #turns = [];
  /** @type {number | null} How many turns of the warning's line are on the board; null except during See why. */
  #shown = null;
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {import("./model.js").MatchModel} model
   * @param {(animate?: boolean) => void} render
   */
  constructor(root, model, render) {
    this.model = model;
    this.render = render;
    // Once the coach is on, only the player switches it off.
    if ("startsWithCoach" in root.dataset && setting("coach") === null) changeSetting("coach", true);
  }

  get isOn() {
    const hasAi = Object.values(this.model.state.players).some(({ kind }) => kind === "ai");
    return hasAi && this.model.supports("hint") && Boolean(setting("coach"));
  }

  /** It lapses when the move is withdrawn, or the game goes on. */
  get warning() {
    const { pending, state } = this.model;
    return pending && pending === this.#warning?.move && state.ply === this.#warning.ply ? this.#warning : null;
  }

  /** @param {Warning} warning */
  warn(warning) {
    this.dismiss();
    this.model.propose(warning.move);
    this.model.browse(Infinity);
    this.#warning = warning;
    this.#turns = replay(this.model.shownPosition, warning.line);
  }

  dismiss() {
    clearTimeout(this.#timer);
    this.#warning = this.#shown = null;
  }

  seeWhy() {
    clearTimeout(this.#timer);
    this.model.browse(Infinity);
    const step = (/** @type {number} */ shown) => {
      if (!this.warning) return;
      this.#shown = shown;
      this.render(shown > 0);
      if (shown) tellTurns([this.#turns[shown - 1]]);
      this.#timer = shown < this.#turns.length ? setTimeout(() => step(shown + 1), TURN_MS) : setTimeout(end, 2.5 * TURN_MS);
    };
    const end = () => {
      this.#shown = null;
      this.render();
    };
    step(0);
    announce(this.status?.detail);
  }

  /** What the board shows during See why, in place of the game. */
  get view() {
    if (!this.warning || this.#shown === null || this.model.browsing !== null) return null;
    const [lastTurn, next] = [this.#turns[this.#shown - 1], this.warning.line[this.#shown]];
    return { ...(lastTurn && { position: lastTurn.after, lastTurn }), arrows: next ? [{ path: pathOf(next) }] : [] };
  }

  get status() {
    if (!this.warning) return null;
    const { lost } = this.warning;
    const taken = this.#turns.filter(({ side }) => side === this.#turns[0].side).reduce((sum, turn) => sum + turn.captured.length, 0);
    const trade = { side: sideName(this.#turns[0].side), given: taken - lost, taken };
    const preview = trade.given > 0 ? gettext("A preview: {side} gives {given} and takes {taken}.", trade) : gettext("A preview: {side} takes {taken}.", trade);
    return { headline: ngettext("That loses a piece.", "That loses {count} pieces.", lost), detail: this.#shown === null ? gettext("See why, try again, or play it.") : preview, tone: "bad" };
  }
}
