// @ts-check
// What the page says about offers, and which buttons go with them.

import { opponent } from "../board/position.js";
import { plural, sideName } from "../table/words.js";

/** @typedef {"draw" | "takeback" | "play_on" | "rematch"} Kind */

/**
 * @typedef {object} Game The parts of a MatchModel that offers depend on.
 * @property {Record<`${Kind}_offer`, string | null> & {you: string[], takeback_turns: number | null, status: string, rematch: string | null, pair: {game: number} | null, rated: boolean, outcome: {reason: string, winner: string | null} | null, players: Record<string, {kind: string, rating?: number | null}>}} state
 * @property {Record<string, unknown> | null} presence
 * @property {boolean} isSeated
 * @property {boolean} isSlow
 * @property {boolean} isPlaying
 * @property {(action: string) => boolean} allows
 * @property {(action: string) => boolean} supports
 */

/** @type {Kind[]} */
const KINDS = ["draw", "takeback", "play_on", "rematch"];

/** @type {Record<Kind, (maker: string, turns: number | null) => string>} */
const RECEIVED = {
  draw: (maker) => `${maker} offers a draw.`,
  takeback: (maker, turns) => (turns === 2 ? `${maker} asks to take back 2 moves.` : `${maker} asks to take back a move.`),
  play_on: (maker) => `${maker} wants to play on.`,
  rematch: (maker) => `${maker} wants a rematch.`,
};

/** @type {Record<Kind, (other: {name: string, isAway: boolean}, turns: number | null) => string>} */
const MADE = {
  draw: () => "You have offered a draw.",
  takeback: (_, turns) => (turns === 2 ? "You have asked to take back your move and the reply." : "You have asked to take back your move."),
  play_on: ({ name, isAway }) => (isAway ? `You have asked to play on, but ${name} is away.` : "You have asked to play on…"),
  rematch: ({ name, isAway }) => (isAway ? `You have asked for a rematch, but ${name} is away.` : "You have asked for a rematch…"),
};

/**
 * An offer that stands; null if there is none. Only one that was received has actions.
 * @param {Game} game
 * @returns {{words: string, actions?: string[]} | null}
 */
export function offer({ state, presence, isSeated, isSlow }) {
  const standing = KINDS.filter((kind) => isSeated && state[`${kind}_offer`]);
  const [received, next] = standing.filter((kind) => state.you.includes(opponent(state[`${kind}_offer`])));
  const isReturn = standing.includes("rematch") && isReturnGameNext(state);
  if (received) {
    const maker = sideName(state[`${received}_offer`]);
    const words = isReturn && received === "rematch" ? `${maker} wants the return game.` : RECEIVED[received](maker, state.takeback_turns);
    // Only a draw and a takeback can wait together. They are answered one at a time.
    return { words: next ? `${words} Next: a takeback.` : words, actions: [`accept-${received}`, `decline-${received}`] };
  }
  if (!standing.length) return null;
  const other = opponent(state[`${standing[0]}_offer`]);
  // In a slow game the offer waits for them.
  const words = MADE[standing[0]]({ name: sideName(other), isAway: !isSlow && !presence?.[other] }, state.takeback_turns);
  return { words: isReturn ? words.replace("a rematch", "the return game") : words };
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
  if (rated || pair || you.length !== 1 || outcome?.winner !== you[0]) return false;
  const { kind, rating } = players[you[0]];
  return kind === "account" && !rating && game.allows("rematch") && !offer(game);
}

/**
 * Empty unless the last move ended a request for a takeback.
 * @param {Game} game
 */
export function lapsedTakeback({ state: { takeback_offer: standing, takeback_turns: turns } }) {
  return turns && !standing ? `The request to take back ${plural(turns, "move")} lapsed, because a move was made.` : "";
}

/**
 * Why Offer draw or Take back is greyed, or Rematch is gone, where nothing else on the page shows it.
 * @param {Game} game
 */
export function spentOffers(game) {
  const { status, rematch, players } = game.state;
  if (status === "over") {
    const hasOpponent = Object.values(players).every(({ kind }) => kind !== "nobody");
    const isSpent = game.isSeated && hasOpponent && !rematch && game.supports("rematch") && !game.allows("rematch");
    return isSpent ? "You have asked for a rematch three times. Your opponent can still ask." : "";
  }
  /** @param {Kind} kind */
  const isSpent = (kind) => game.isPlaying && game.supports(kind) && !game.allows(kind) && !game.state[`${kind}_offer`];
  const draws = isSpent("draw");
  // While the game can be aborted, there may be no move to take back.
  const takebacks = isSpent("takeback") && !game.allows("abort");
  if (draws && takebacks) return "You have used your draw offers and takeback requests. Each ten moves bring one more.";
  if (draws) return "You have used your draw offers. Each ten moves bring one more.";
  return takebacks ? "You have used your takeback requests. Each ten moves bring one more." : "";
}
