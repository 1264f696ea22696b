// @ts-check
// What the page says about offers, and which buttons go with them.

import { opponent } from "../board/position.js";
import { sideName } from "../board/ruleset.js";
import { gettext, ngettext } from "../i18n.js";

/** @typedef {"draw" | "takeback" | "play_on" | "rematch"} Kind */

/**
 * @typedef {object} Game The parts of a MatchModel that offers depend on.
 * @property {Record<`${Kind}_offer`, string | null> & {you: string[], takeback_turns: number | null, status: string, kind: string, ply: number, opening_turns: number, rematch: string | null, pair: {game: number} | null, rated: boolean, offline?: boolean, outcome: {reason: string, winner: string | null} | null, players: Record<string, {kind: string, bot?: boolean, rating?: number | null}>}} state
 * @property {Record<string, unknown> | null} presence
 * @property {boolean} isSeated
 * @property {boolean} isSlow
 * @property {boolean} isPlaying
 * @property {(action: string) => boolean} allows
 * @property {(action: string) => boolean} supports
 */

/** @type {Kind[]} */
const KINDS = ["draw", "takeback", "play_on", "rematch"];

/** @typedef {{side: string, turns: number, isAway?: boolean}} Terms `side` names the opponent. */

/** @type {Record<Kind | "return_game", (terms: Terms) => string>} */
const RECEIVED = {
  draw: (terms) => gettext("{side} offers a draw.", terms),
  takeback: (terms) => ngettext("{side} asks to take back a move.", "{side} asks to take back {count} moves.", terms.turns, terms),
  play_on: (terms) => gettext("{side} wants to play on.", terms),
  rematch: (terms) => gettext("{side} wants a rematch.", terms),
  return_game: (terms) => gettext("{side} wants the return game.", terms),
};

/** @type {typeof RECEIVED} */
const MADE = {
  draw: () => gettext("You have offered a draw."),
  takeback: ({ turns }) => (turns === 2 ? gettext("You have asked to take back your move and the reply.") : gettext("You have asked to take back your move.")),
  play_on: (terms) => (terms.isAway ? gettext("You have asked to play on, but {side} is away.", terms) : gettext("You have asked to play on…")),
  rematch: (terms) => (terms.isAway ? gettext("You have asked for a rematch, but {side} is away.", terms) : gettext("You have asked for a rematch…")),
  return_game: (terms) => (terms.isAway ? gettext("You have asked for the return game, but {side} is away.", terms) : gettext("You have asked for the return game…")),
};

/**
 * An offer that stands; null if there is none. Only one that was received has actions.
 * @param {Game} game
 * @returns {{words: string, actions?: string[]} | null}
 */
export function offer({ state, presence, isSeated, isSlow }) {
  const open = KINDS.filter((kind) => isSeated && state[`${kind}_offer`]);
  if (!open.length) return null;
  const [received, next] = open.filter((kind) => state.you.includes(opponent(state[`${kind}_offer`])));
  const kind = received ?? open[0];
  const subject = kind === "rematch" && isReturnGameNext(state) ? "return_game" : kind;
  const maker = /** @type {string} */ (state[`${kind}_offer`]);
  const other = received ? maker : opponent(maker);
  // In a slow game the offer waits for them.
  const terms = { side: sideName(other), turns: state.takeback_turns ?? 1, isAway: !isSlow && !presence?.[other] && !state.players[other]?.bot };
  if (!received) return { words: MADE[subject](terms) };
  // Only a draw and a takeback can wait together. They are answered one at a time.
  const words = [RECEIVED[subject](terms), next && gettext("Next: a takeback.")].filter(Boolean).join(" ");
  return { words, actions: [`accept-${kind}`, `decline-${kind}`] };
}

/**
 * A ballot is played twice. An aborted game is not one of the two.
 * @param {Game["state"]} state
 */
export function isReturnGameNext({ pair, outcome }) {
  return pair?.game === (outcome?.reason === "aborted" ? 2 : 1);
}

/**
 * The buttons that ask for a next game. One whose offer stands turns into Withdraw.
 * @param {Game} game
 */
export function nextGameActions(game) {
  const kinds = /** @type {const} */ (["play_on", "rematch"]);
  return kinds.filter((kind) => game.allows(kind)).map((kind) => (game.state[`${kind}_offer`] ? `withdraw-${kind}` : kind));
}

/**
 * A casual win invites an account to play rated, until it has a rating.
 * @param {Game} game
 */
export function invitesToRated(game) {
  const { outcome, pair, players, rated, you } = game.state;
  // After a ballot's game, the same row has the score.
  if (rated || pair || game.state.offline || you.length !== 1 || outcome?.winner !== you[0]) return false;
  const { kind, rating } = players[you[0]];
  return kind === "account" && !rating && !Object.values(players).some(({ bot }) => bot) && game.allows("rematch") && !offer(game);
}

/**
 * Empty unless the last move ended a request for a takeback.
 * @param {Game} game
 */
export function lapsedTakeback({ state: { takeback_offer: maker, takeback_turns: turns } }) {
  if (!turns || maker) return "";
  return ngettext("The request to take back {count} move lapsed, because a move was made.", "The request to take back {count} moves lapsed, because a move was made.", turns);
}

/**
 * Once both have moved, the players cannot abort a game.
 * @param {Game["state"]} state
 */
export const wasEndedByBan = ({ outcome, kind, ply, opening_turns: opening }) => outcome?.reason === "aborted" && kind !== "screen" && ply >= opening + 2;

/**
 * Why Offer draw or Take back is greyed, or Rematch is gone, where nothing else on the page shows it.
 * @param {Game} game
 */
export function spentOffers(game) {
  const { status, rematch, players } = game.state;
  if (status === "over") {
    const hasOpponent = Object.values(players).every(({ kind }) => kind !== "nobody") && !wasEndedByBan(game.state);
    const isSpent = game.isSeated && hasOpponent && !rematch && game.supports("rematch") && !game.allows("rematch");
    return isSpent ? gettext("You have asked for a rematch three times. Your opponent can still ask.") : "";
  }
  /** @param {Kind} kind */
  const isSpent = (kind) => game.isPlaying && game.supports(kind) && !game.allows(kind) && !game.state[`${kind}_offer`];
  const draws = isSpent("draw");
  // While the game can be aborted, there may be no move to take back.
  const takebacks = isSpent("takeback") && !game.allows("abort");
  if (draws && takebacks) return gettext("You have used your draw offers and takeback requests. Each ten moves bring one more.");
  if (draws) return gettext("You have used your draw offers. Each ten moves bring one more.");
  return takebacks ? gettext("You have used your takeback requests. Each ten moves bring one more.") : "";
}
