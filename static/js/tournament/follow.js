// @ts-check
// A tournament's socket.

import { Socket } from "../socket.js";

/**
 * @typedef {object} State
 * @property {number} version
 * @property {string} status
 * @property {boolean} takes_entries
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
  return new Socket(`/ws/tournaments/${id}/?view=${view}`, {
    onMessage: (/** @type {any} */ message) => {
      onTrouble?.(message.type === "error" ? message.message : "");
      if (message.type === "tournament") onState(message);
      else if (message.type === "boards") onBoards?.(message);
    },
    onOffline: () => onTrouble?.("Offline. Reconnecting…"),
  });
}
