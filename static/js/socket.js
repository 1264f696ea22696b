// A socket that stays up: it reconnects by itself, and notices a connection that has died in silence.

import { language } from "./i18n.js";

const ANSWER_WITHIN_MS = 6000;
const CHECK_AFTER_SILENCE_MS = 20000;
const LONGEST_PAUSE_MS = 2000;
// For the socket that every page has, of which a server holds thousands.
const RELAXED = { silence: 60000, pause: 20000 };
const NOT_FOUND = 4404;

export class Socket {
  #socket = null;
  #failures = 0;
  #retry = null;
  #probe = null;
  #watchdog = null;
  #check = null;
  #isClosed = false;
  #listening = new AbortController();
  online = false;

  /**
   * `onMessage(message, isFirst)` for each message, `onOffline()` each time the connection is lost.
   * A connection's first message is the truth, whatever came before: the site may have been restored.
   * After `signed_out` it connects again, as the cookie may be newer, unless `reportsSignOut` asks for that error.
   */
  constructor(path, { onMessage, onOffline, reportsSignOut = false, isRelaxed = false }) {
    this.longest = isRelaxed ? RELAXED : { silence: CHECK_AFTER_SILENCE_MS, pause: LONGEST_PAUSE_MS };
    this.reportsSignOut = reportsSignOut;
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}${path.includes("?") ? "&" : "?"}language=${language}`;
    this.onMessage = onMessage;
    this.onOffline = onOffline;
    this.#open();
    // A phone that slept may hold a socket that the server has long since dropped.
    const wake = () => (this.online || this.#isClosed ? this.send({ type: "sync" }) : this.reconnect());
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.reconnect(), { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#isClosed || this.#lose(), { signal });
    // A page kept for the Back button would otherwise still count as being at the table.
    addEventListener("pagehide", () => this.close(), { signal });
  }

  send(message) {
    if (!this.online) return;
    this.#socket.send(JSON.stringify(message));
    // A hint may take a while, and its wait says nothing about the connection.
    if (message.type !== "hint") this.#expectAnswer();
  }

  /** Until `reconnect`, or until the page comes back from the browser's history. */
  close() {
    this.#isClosed = true;
    this.#discard();
  }

  /** For good: its page has been replaced. */
  destroy() {
    this.#listening.abort();
    this.close();
  }

  // Firefox holds back a socket for up to a minute after failed handshakes, so a plain request goes first.
  async reconnect() {
    this.#isClosed = false;
    this.#discard();
    const { signal } = (this.#probe = new AbortController());
    this.#expectAnswer();
    const answer = await fetch("/ping", { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) this.#open();
    else this.#lose();
  }

  #open() {
    this.#discard();
    this.#socket = new WebSocket(this.url);
    this.#expectAnswer();
    this.#socket.onclose = ({ code }) => (code === NOT_FOUND ? this.close() : this.#lose());
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.code === "signed_out" && !this.reportsSignOut) return this.reconnect();
      const isFirst = !this.online;
      this.#stopWatchdog();
      clearTimeout(this.#check);
      this.#check = setTimeout(() => this.send({ type: "sync" }), this.longest.silence);
      if (message.type !== "error") [this.online, this.#failures] = [true, 0];
      this.onMessage(message, isFirst);
    };
  }

  #expectAnswer() {
    this.#watchdog ??= setTimeout(() => this.#lose(), ANSWER_WITHIN_MS);
  }

  #stopWatchdog() {
    clearTimeout(this.#watchdog);
    this.#watchdog = null;
  }

  #discard() {
    this.online = false;
    this.#stopWatchdog();
    clearTimeout(this.#retry);
    clearTimeout(this.#check);
    this.#probe?.abort();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #lose() {
    this.#discard();
    // The jitter keeps every client from returning in the same instant after a restart.
    const pause = Math.min(this.longest.pause, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.reconnect(), pause);
    this.onOffline();
  }
}
