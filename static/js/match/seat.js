// @ts-check
// Why a player's page only watches, if it does.

import { account, lastAccount } from "../account.js";
import { gettext } from "../i18n.js";

/**
 * @typedef {object} Game The parts of a MatchModel that this depends on.
 * @property {{status: string, clock_running: string | null, expires_in: number | null, players: Record<string, {kind: string, name: string}>}} state
 * @property {boolean} isSeated
 * @property {boolean} wasSeated
 */

/** @param {Game} game */
export function isSignedOut({ state, isSeated, wasSeated }) {
  if (isSeated) return false;
  if (wasSeated) return Boolean(account);
  return Object.values(state.players).some(({ kind, name }) => kind === "account" && name === lastAccount);
}

/**
 * As a status; null for a player who has their seat, and for a watcher.
 * @param {Game} game
 */
export function lostSeat(game) {
  if (isSignedOut(game)) return { headline: gettext("You have been signed out."), detail: gettext("Your session ended, or your password was changed."), tone: "bad" };
  if (game.isSeated || !game.wasSeated) return null;
  return { headline: gettext("You are only watching now."), detail: gettext("This browser no longer holds your seat."), tone: "bad" };
}

/**
 * The words beside Sign in; empty where that is not offered.
 * @param {Game & {isSlow: boolean}} game
 */
export function signInWords(game) {
  const { status, clock_running: running, expires_in: limit, players } = game.state;
  if (isSignedOut(game)) {
    if (status === "over") return gettext("You have been signed out.");
    return running || limit ? gettext("Sign in to go on. Time keeps running.") : gettext("Sign in to go on.");
  }
  // A link in a mail may open in a browser that was never signed in.
  const mayBeOwn = game.isSlow && !game.isSeated && !account && Object.values(players).some(({ kind }) => kind === "account");
  return mayBeOwn ? gettext("Watching. If this is your game, sign in to play it.") : "";
}
