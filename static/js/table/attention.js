// @ts-check
// Tells the server whether the player is looking.

import { onGesture } from "./gestures.js";

/**
 * For a slow game, so that the opponent is not shown "Here" for a tab that is out of sight.
 * @param {{close(): void, reconnect(): unknown}} socket
 * @param {AbortSignal} [signal]
 */
export function closeWhileHidden(socket, signal) {
  document.addEventListener("visibilitychange", () => (document.hidden ? socket.close() : socket.reconnect()), { signal });
  if (document.hidden) socket.close();
}

/** News is mailed unless the player touches the page that shows it. A tab in view may be unattended. */
export class SeenReport {
  #version = 0;

  /**
   * @param {{send(message: object): void}} socket
   * @param {() => number | null} shownVersion Null while the game has no news that is mailed.
   * @param {AbortSignal} signal
   */
  constructor(socket, shownVersion, signal) {
    this.socket = socket;
    this.shownVersion = shownVersion;
    onGesture(() => {
      const version = shownVersion();
      if (!version || version === this.#version) return;
      this.#version = version;
      this.send();
    }, signal);
  }

  /** Also for a new connection, since the old one may have died with the report in it. */
  send() {
    if (this.#version === this.shownVersion()) this.socket.send({ type: "sync", seen: this.#version });
  }
}
