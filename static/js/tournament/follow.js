// @ts-check
// A tournament's socket.

import { account } from "../account.js";
import { gettext } from "../i18n.js";
import { Socket } from "../socket.js";
import { isSignedOut, noteSession } from "./session.js";

// The server checks the session when it is asked, and a busy tournament is never silent for the socket to ask.
const CHECK_EVERY_MS = 20_000;

/**
 * @typedef {object} State
 * @property {string} status
 * @property {boolean} takes_entries
 * @property {boolean} can_join
 * @property {boolean} signed_in
 * @property {number | null} entry
 * @property {string | null} game The visitor's own game in play.
 * @property {Record<string, string>} [parts]
 */

/**
 * @typedef {object} Handlers
 * @property {(state: State) => void} onState
 * @property {(boards: import("./live-boards.js").Boards) => void} [onBoards]
 * @property {(trouble: string) => void} [onTrouble] With "" once it is over.
 */

/**
 * @param {string | undefined} id
 * @param {"page" | "projector" | "brief"} view
 * @param {Handlers} handlers
 */
export function follow(id, view, { onState, onBoards, onTrouble }) {
  const socket = new Socket(`/ws/tournaments/${id}/?view=${view}`, {
    onMessage: (/** @type {any} */ message) => {
      onTrouble?.(message.type === "error" ? message.message : "");
      if (message.type === "tournament" && view !== "projector") noteSession(message);
      if (message.type === "tournament") onState(message);
      else if (message.type === "boards") onBoards?.(message);
    },
    onOffline: () => onTrouble?.(gettext("Offline. Reconnecting…")),
  });
  if (account && view === "page") setInterval(() => socket.send({ type: "sync" }), CHECK_EVERY_MS);
  // The player may have signed in again, in another tab.
  document.addEventListener("visibilitychange", () => !document.hidden && isSignedOut() && socket.reconnect());
}
