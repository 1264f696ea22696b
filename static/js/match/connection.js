// @ts-check
// What a game's page sends its commands to, and hears the game from.

import { Socket } from "../socket.js";

/**
 * @param {string} matchId
 * @param {object} _state The game as the page was given it.
 * @param {{onMessage(message: any, isFirst: boolean): void, onOffline(): void}} listeners
 */
export function connect(matchId, _state, listeners) {
  return new Socket(`/ws/games/${matchId}/`, listeners);
}
