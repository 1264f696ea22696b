// @ts-check
// Which way round a board is. A flip is kept for the tab, so it survives a reload.

import { opponent } from "../board/position.js";
import { pagePath } from "../i18n.js";
import { recall, remember } from "../storage.js";

const key = () => `flipped:${pagePath()}`;

/**
 * The side to put at the bottom when the page opens.
 * @param {string} usual
 */
export function bottomSide(usual) {
  return recall(key(), null, "sessionStorage") === usual ? opponent(usual) : usual;
}

/**
 * @param {{bottom: string}} board
 * @param {string} usual
 */
export function flip(board, usual) {
  board.bottom = opponent(board.bottom);
  // The usual side is stored, since one path may serve positions that open either way round.
  remember(key(), board.bottom === usual ? null : usual, "sessionStorage");
}
