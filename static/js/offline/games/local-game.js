// @ts-check
// Runs a game on this device. It takes a socket's commands, and answers with a socket's messages.

import { gettext } from "../../i18n.js";
import { findTyped } from "../../table/words.js";
import { begin, continuationOf, rematchOf } from "./next-games.js";
import { actingSide, actionsOf, opponent, turnsToUndo } from "./policy.js";
import { replay, snapshot } from "./snapshot.js";
import { latest, loadGame, saveGame } from "./store.js";

/**
 * @typedef {import("./record.js").Game} Game
 * @typedef {import("../../rules/state.js").State} State
 * @typedef {{type: string, action?: string, move?: string, ply?: number, coach?: boolean}} Command
 * @typedef {Pick<typeof import("../../ai/client.js"), "chooseMove" | "hint" | "coach" | "acceptsDraw">} Search
 * @typedef {{onMessage(message: any, isFirst: boolean): void, onUnsaved(): void, onGone(): void}} Listeners
 */

const AI_RETRY_MS = 5000;

export class LocalGame {
  #shownVersion = 0;
  #isStopped = false;

  /**
   * @param {Game} game
   * @param {{ruleset: import("../../rules/rules.js").Ruleset, players: object, search: Search}} parts
   * @param {Listeners} listeners
   */
  constructor(game, { ruleset, players, search }, listeners) {
    this.game = game;
    this.ruleset = ruleset;
    this.players = players;
    this.search = search;
    this.listeners = listeners;
  }

  start() {
    const { moveInFlight } = this.game;
    if (moveInFlight) this.#play(moveInFlight);
    else this.#show();
  }

  stop() {
    this.#isStopped = true;
  }

  /** Another tab, or the server's answer, may have changed the stored game. False if it is no longer here. */
  refresh() {
    if (this.#isStopped) return false;
    const game = latest(this.game);
    if (!game) {
      this.stop();
      this.listeners.onGone();
      return false;
    }
    this.game = game;
    if (game.version !== this.#shownVersion) this.#show();
    return true;
  }

  /** @param {Command} command */
  async send(command) {
    // A socket never answers from inside `send`, and the page counts on that.
    await Promise.resolve();
    if (!this.refresh()) return;
    const { game } = this;
    const state = this.#state;
    if (command.type === "sync") return this.#say(snapshot(game, this.ruleset, this.players));
    if (command.type === "move" && !game.outcome && command.ply !== game.moves.length) {
      return this.#refuse("stale_move", gettext("That move was made for another position, so it was not played."));
    }
    if (!actionsOf(game, state.turn).includes(command.type)) {
      return game.outcome ? this.#refuse("game_over", gettext("The game is over.")) : this.#refuse("not_allowed", gettext("That is not possible just now."));
    }
    switch (command.type) {
      case "move":
        return this.#move(command, state);
      case "hint":
        return this.#hint();
      case "undo":
        return this.#change({ moves: game.moves.slice(0, -turnsToUndo(game, state.turn)), assisted: true, drawOffer: null, declinedOffer: null }, "undone");
      case "resign":
        return this.#finish({ winner: opponent(actingSide(game, state.turn)), reason: "resigned" });
      case "abort":
        return this.#finish({ winner: null, reason: "aborted" });
      case "draw":
        return this.#draw(command.action, actingSide(game, state.turn));
      default:
        return this.#startNext(command.type, state.turn);
    }
  }

  get #state() {
    return replay(this.game, this.ruleset);
  }

  get #forSearch() {
    const { draws, fen, quiet, moves } = this.game;
    return { ruleset: this.ruleset, draws, fen, quiet, moves };
  }

  /**
   * @param {Command} command
   * @param {State} state
   */
  async #move({ move: text = "", coach }, state) {
    const { legal, forbidden } = state.choices();
    const { move, refusal } = legal.includes(text) ? { move: text, refusal: "" } : findTyped(text, legal, forbidden);
    if (!move) return this.#refuse("illegal_move", refusal ?? "");
    const { game } = this;
    const warning = coach && game.aiSide && (await this.search.coach(this.#forSearch, move).catch(() => null));
    if (!this.#standsAsIn(game)) return this.#refuse("stale_move", gettext("That move was made for another position, so it was not played."));
    if (!warning) return this.#play(move);
    if (!this.game.assisted) this.#change({ assisted: true });
    this.#say({ type: "coach", move, ply: game.moves.length, line: warning.line, lost: warning.lost });
  }

  /** @param {string} move A legal one. */
  #play(move) {
    const state = this.#state;
    const { drawOffer, moves } = this.game;
    const { outcome } = state.play([move]);
    const declines = drawOffer === opponent(state.turn);
    const changes = { moves: [...moves, move], outcome, drawOffer: declines || outcome ? null : drawOffer, declinedOffer: null };
    this.#change(changes, declines && !outcome ? "draw_declined" : null);
  }

  async #hint() {
    if (this.game.assisted) this.#say(snapshot(this.game, this.ruleset, this.players));
    else this.#change({ assisted: true });
    const { moves, position } = this.game;
    const move = await this.search.hint(this.#forSearch).catch(() => null);
    if (move) this.#say({ type: "hint", move, ply: moves.length, fen: position });
    else this.#refuse("unavailable", gettext("The AI is not working just now."));
  }

  /**
   * @param {string | undefined} action
   * @param {string} side
   */
  #draw(action, side) {
    const { drawOffer } = this.game;
    if (action !== "offer") return drawOffer ? this.#answerDraw(action === "accept") : this.#refuse("no_offer", gettext("Your opponent has not offered a draw."));
    if (drawOffer === side) return this.#refuse("already_offered", gettext("Your draw offer is still waiting for an answer."));
    return drawOffer ? this.#answerDraw(true) : this.#change({ drawOffer: side, declinedOffer: null });
  }

  /** @param {boolean} accepts */
  #answerDraw(accepts) {
    if (accepts) this.#finish({ winner: null, reason: "agreed" });
    else this.#change({ drawOffer: null, declinedOffer: this.game.drawOffer }, "draw_declined");
  }

  /** @param {import("./record.js").Outcome} outcome */
  #finish(outcome) {
    this.#change({ outcome, drawOffer: null, declinedOffer: null });
  }

  /**
   * @param {string} action
   * @param {string} turn
   */
  #startNext(action, turn) {
    const { game, ruleset } = this;
    const original = (game.continues && loadGame(game.continues)) || game;
    const { id, refusal } = begin(action === "rematch" ? rematchOf(game, original, ruleset) : continuationOf(game, action, turn), ruleset);
    if (!id) return this.#refuse("too_many_games", refusal ?? "");
    // The server links the two when it gets the new one, so this one need not be sent again.
    this.#change({ rematch: id, unsent: game.unsent, movedAt: game.movedAt });
  }

  /**
   * @param {Partial<Game>} changes
   * @param {string | null} event
   */
  #change(changes, event = null) {
    const game = { ...this.game, version: this.game.version + 1, unsent: true, movedAt: Date.now(), moveInFlight: undefined, ...changes };
    this.game = { ...game, position: replay(game, this.ruleset).fen };
    if (!saveGame(this.game)) this.listeners.onUnsaved();
    this.#show(event);
  }

  /** @param {string | null} event */
  #show(event = null) {
    const isFirst = !this.#shownVersion;
    this.#shownVersion = this.game.version;
    this.#say(snapshot(this.game, this.ruleset, this.players, event), isFirst);
    this.#letAiAct();
  }

  async #letAiAct() {
    const { game, search } = this;
    const { aiSide, level, drawOffer, version } = game;
    if (!aiSide || !level || game.outcome || !(drawOffer || this.#state.turn === aiSide)) return;
    const isCurrent = () => this.refresh() && this.game.version === version;
    const answer = await (drawOffer ? search.acceptsDraw(this.#forSearch, aiSide) : search.chooseMove(this.#forSearch, level)).catch(() => null);
    if (!isCurrent()) return;
    if (typeof answer === "boolean") return this.#answerDraw(answer);
    if (answer) return this.#play(answer);
    this.#say({ type: "ai_unavailable", version });
    setTimeout(() => isCurrent() && this.#letAiAct(), AI_RETRY_MS);
  }

  /** @param {Game} earlier */
  #standsAsIn(earlier) {
    return this.refresh() && !this.game.outcome && String(this.game.moves) === String(earlier.moves);
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  #refuse(code, message) {
    this.#say({ type: "error", code, message });
  }

  /** @param {object} message */
  #say(message, isFirst = false) {
    if (!this.#isStopped) this.listeners.onMessage(message, isFirst);
  }
}
