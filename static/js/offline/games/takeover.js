// @ts-check
// The time in which a page's game runs on this device: from a lost connection until the server has the game again.

import * as search from "../../ai/client.js";
import { rulesets } from "../../board/ruleset.js";
import { gettext } from "../../i18n.js";
import { announce } from "../../table/announcer.js";
import { reachServer, sync } from "../sync.js";
import { LocalGame } from "./local-game.js";
import { tellBothKept, tellStorageFull } from "./notices.js";
import { moveTo } from "./stand-in.js";
import { saveGame } from "./store.js";

/**
 * @typedef {object} Connection What a takeover needs of match/connection.js.
 * @property {(message: any, isFirst: boolean) => void} onMessage
 * @property {(id: string) => void} tryServer Opens a socket, and then stops this takeover or has it retry.
 */

const RETRY_MS = 2000;

export class Takeover {
  #listening = new AbortController();
  #timer = 0;
  #hasToldOfStorage = false;

  /**
   * @param {import("./record.js").Game} game
   * @param {object} players
   * @param {Connection} connection
   */
  constructor(game, players, connection) {
    this.id = game.id;
    this.connection = connection;
    this.local = new LocalGame(game, { ruleset: rulesets[game.ruleset], players, search }, {
      onMessage: (message, isFirst) => {
        this.#followId();
        connection.onMessage(message, isFirst);
      },
      onUnsaved: () => this.#tellOfStorage(),
      // Its owner has been signed out, or has deleted it. A new page says which.
      onGone: () => location.reload(),
    });
  }

  start() {
    const { signal } = this.#listening;
    addEventListener("storage", () => this.local.refresh(), { signal });
    addEventListener("online", () => this.retry(0), { signal });
    this.local.start();
    announce(gettext("Offline. The game goes on, and is saved here."));
    this.retry(0);
  }

  stop() {
    this.#listening.abort();
    clearTimeout(this.#timer);
    this.local.stop();
  }

  /** The jitter keeps every client from returning in the same instant after a restart. */
  retry(pause = RETRY_MS * (0.5 + Math.random() / 2)) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#goBack(), pause);
  }

  /** Whether the server has every move. */
  get isSent() {
    return this.local.refresh() && !this.local.game.unsent;
  }

  /** The server has cleared the game away, so it must be sent whole. */
  sendAgain() {
    saveGame({ ...this.local.game, unsent: true });
    this.retry();
  }

  async #goBack() {
    await sync();
    const isReady = this.isSent && (await reachServer());
    if (this.#listening.signal.aborted) return;
    this.#followId();
    if (isReady) this.connection.tryServer(this.id);
    else this.retry();
  }

  /** If the server's game has gone another way, this one has a new id. */
  #followId() {
    const { id, otherGame } = this.local.game;
    const root = /** @type {HTMLElement | null} */ (document.querySelector(".match"));
    if (id === this.id || !root) return;
    this.id = id;
    moveTo(root, id);
    // It may be another tab that sent it, and said so.
    if (otherGame) tellBothKept(id, otherGame);
  }

  #tellOfStorage() {
    if (!this.#hasToldOfStorage) tellStorageFull();
    this.#hasToldOfStorage = true;
  }
}
