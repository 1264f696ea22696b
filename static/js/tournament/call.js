// @ts-check
// Takes a player to their board, once for each game. So they can still look at the standings in mid-game, in any tab.

import { localised } from "../i18n.js";
import { recallOwn, rememberOwn } from "../offline/device.js";

const KEY = "boards-visited";
const KEPT = 20;

/** @returns {string[]} */
const visited = () => recallOwn(KEY, []);

/** @param {string} game */
export function noteVisit(game) {
  rememberOwn(KEY, [...visited().slice(1 - KEPT), game]);
}

/**
 * Whether the page is on its way there.
 * @param {string | null} game
 */
export function callToBoard(game) {
  if (!game || visited().includes(game)) return false;
  // The game's page notes the visit, so a call that a bad line loses is made again.
  location.assign(localised(`/games/${game}/`));
  return true;
}
