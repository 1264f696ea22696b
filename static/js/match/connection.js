// @ts-check
// What a game's page sends its commands to, and hears the game from: the server while it can be reached,
// and otherwise, for a casual game on one screen with no clock, this device.

import { worksOffline } from "../offline/device.js";
import { keepState, loadGame } from "../offline/games/store.js";
import { Socket } from "../socket.js";

/** @typedef {{onMessage(message: any, isFirst: boolean): void, onOffline(): void}} Listeners */

// Only a message that goes unanswered shows that a line has died, so one is sent while the AI takes long.
const CHECK_LINE_AFTER_MS = 3000;
// The game for which games/offline/matches/views.py makes the cached page.
const STAND_IN_ID = "000000000000";

const isCasualOnScreen = (/** @type {any} */ state) => state.kind === "screen" && !state.rated && !state.time_control;
const openSocket = (/** @type {string} */ id, /** @type {Listeners} */ listeners) => new Socket(`/ws/games/${id}/`, listeners);
const loadTakeover = () => import("../offline/games/takeover.js");

/**
 * The state to start from. The device's is the one if the page is a cached stand-in, or the server lacks some moves.
 * @param {HTMLElement} root
 * @param {any} given The one that came with the page.
 * @returns {Promise<any>} Null if there is no game to show.
 */
export async function firstState(root, given) {
  const isBehind = worksOffline() && given.you.length && loadGame(root.dataset.match ?? "")?.unsent;
  if (!(root.dataset.match === STAND_IN_ID || isBehind)) return given;
  return (await import("../offline/games/stand-in.js")).restoreGame(root, given);
}

/**
 * @param {string} matchId
 * @param {any} state The first one.
 * @param {Listeners} listeners
 */
export function connect(matchId, state, listeners) {
  return isCasualOnScreen(state) ? new ScreenConnection(matchId, state, listeners) : openSocket(matchId, listeners);
}

class ScreenConnection {
  /** @type {Socket | null} During a takeover, it is a try at going back. */
  #socket = null;
  /** @type {import("../offline/games/takeover.js").Takeover | null} */
  #takeover = null;
  /** @type {{move: string, coach?: boolean} | null} */
  #inFlight = null;
  #lineCheck = 0;
  #listening = new AbortController();

  /**
   * @param {string} id
   * @param {any} state
   * @param {Listeners} listeners
   */
  constructor(id, state, listeners) {
    this.id = id;
    this.state = state;
    this.listeners = listeners;
    // On a first visit, the service worker comes after the game.
    navigator.serviceWorker?.addEventListener("controllerchange", () => this.#keep(), { signal: this.#listening.signal });
    if (state.offline) {
      this.#takeOver();
      return;
    }
    this.#keep();
    this.#open(id);
  }

  /** @param {any} command */
  send(command) {
    if (this.#takeover) return void this.#takeover.local.send(command);
    if (command.type === "move" && this.state.legal.includes(command.move) && command.ply === this.state.ply) {
      this.#inFlight = command;
      this.#keep();
    }
    if (command.type === "hint") this.#checkLineSoon();
    this.#socket?.send(command);
  }

  reconnect() {
    if (!this.#takeover) this.#socket?.reconnect();
  }

  destroy() {
    this.#listening.abort();
    this.#takeover?.stop();
    this.#closeSocket();
  }

  /** Whether the device may run this game. */
  get #isOwn() {
    return worksOffline() && this.state.you.length > 0;
  }

  #keep(isFirst = false) {
    if (!this.#isOwn || this.state.offline) return;
    keepState(this.id, this.state, this.#inFlight, isFirst);
    // A newer release may take these files out of the cache.
    loadTakeover().catch(() => {});
  }

  /** @param {string} id */
  #open(id) {
    this.#closeSocket();
    this.id = id;
    this.#socket = openSocket(id, { onMessage: (message, isFirst) => this.#hear(message, isFirst), onOffline: () => this.#lose() });
  }

  #closeSocket() {
    clearTimeout(this.#lineCheck);
    this.#socket?.destroy();
    this.#socket = null;
  }

  /** @type {(message: any, isFirst: boolean) => void} */
  #hear(message, isFirst) {
    if (this.#takeover && !this.#handBack(this.#takeover, message)) return;
    if (message.type === "state") {
      // Another tab has played on without the server.
      if (this.#isOwn && message.you.length && loadGame(this.id)?.unsent) return void this.#takeOver();
      if (message.version !== this.state.version || isFirst) this.#inFlight = null;
      this.state = message;
      if (message.status === "playing" && message.you.length === 1 && (message.draw_offer || !message.actions.includes("move"))) this.#checkLineSoon();
    } else {
      this.#inFlight = null;
    }
    this.#keep(isFirst && message.type === "state");
    this.listeners.onMessage(message, isFirst);
  }

  /**
   * Ends the takeover with a new socket's first message, unless the player has moved since the game was sent.
   * @param {import("../offline/games/takeover.js").Takeover} takeover
   * @param {any} message
   */
  #handBack(takeover, message) {
    if (message.type === "state" && takeover.isSent) {
      takeover.stop();
      this.#takeover = null;
      return true;
    }
    this.#closeSocket();
    if (message.code === "not_found") takeover.sendAgain();
    else takeover.retry(message.type === "state" ? 0 : undefined);
    return false;
  }

  #lose() {
    if (this.#takeover) {
      this.#closeSocket();
      this.#takeover.retry();
    } else if (this.#isOwn) {
      this.#takeOver();
    } else {
      this.listeners.onOffline();
    }
  }

  async #takeOver() {
    this.#keep();
    this.#closeSocket();
    const loaded = await loadTakeover().catch(() => null);
    const game = loadGame(this.id);
    if (this.#listening.signal.aborted) return;
    if (!loaded || !game) {
      this.listeners.onOffline();
      this.#lineCheck = setTimeout(() => this.#open(this.id), CHECK_LINE_AFTER_MS);
      return;
    }
    this.#takeover = new loaded.Takeover(game, this.state.players, { onMessage: this.listeners.onMessage, tryServer: (id) => this.#open(id) });
    this.#takeover.start();
  }

  #checkLineSoon() {
    clearTimeout(this.#lineCheck);
    if (this.#isOwn) this.#lineCheck = setTimeout(() => this.#socket?.send({ type: "sync" }), CHECK_LINE_AFTER_MS);
  }
}
