// @ts-check
// Sends the server the games that it lacks, and keeps its answers.

import { asForm, fromState } from "./record.js";
import { allGames, dropGame, gamesToSend, loadGame, saveGame } from "./store.js";

/**
 * @typedef {import("./record.js").Game} Game
 * @typedef {Pick<typeof import("./notices.js"), "tellBothKept" | "tellRefusal">} Notices
 */

// These pass by themselves, so the player need not hear of them.
const TRY_LATER = ["too_fast", "busy", "signed_out"];
const RETRY_MS = 30_000;
const RETRY_BAD_GAME_MS = 86_400_000;

/**
 * Throws if some have to be sent again.
 * @param {(form: URLSearchParams) => Promise<any>} post
 * @param {Notices} notices
 */
export async function sendGames(post, notices) {
  // A game names the one before it, which the server must have by then.
  for (const { id } of gamesToSend().sort((one, other) => one.startedAt - other.startedAt)) {
    const sent = loadGame(id);
    if (!sent) continue;
    const answer = await post(asForm(sent));
    if (TRY_LATER.includes(answer.code)) throw new Error(answer.message);
    // The player may have gone on meanwhile, or signed out.
    const game = loadGame(id);
    if (game) (answer.code ? noteRefusal : noteTaken)(game, sent.version, answer, notices);
  }
}

/** @type {(game: Game, sentVersion: number, answer: any, notices: Notices) => void} */
function noteTaken(game, sentVersion, { game: id, state, other_game: otherGame }, notices) {
  const isWhole = game.version === sentVersion;
  const taken = isWhole ? fromState(id, { ...state, rematch: game.rematch ?? state.rematch }, game.account, game) : { ...game, id, refusal: undefined };
  saveGame({ ...taken, movedAt: game.movedAt, otherGame });
  if (id !== game.id) replaceId(game.id, id);
  if (otherGame) notices.tellBothKept(id, otherGame);
}

/** @type {(game: Game, sentVersion: number, answer: any, notices: Notices) => void} */
function noteRefusal(game, version, { code, message }, notices) {
  const isFinal = code === "bad_game";
  saveGame({ ...game, refusal: { code, version, retryAt: Date.now() + (isFinal ? RETRY_BAD_GAME_MS : RETRY_MS) } });
  const isDailyTry = isFinal && game.refusal?.version === version;
  if (game.refusal?.code !== code || isDailyTry) notices.tellRefusal(game.id, message, isFinal);
}

/** @type {(old: string, id: string) => void} */
function replaceId(old, id) {
  dropGame(old);
  const replaced = (/** @type {string | null} */ named) => (named === old ? id : named);
  for (const game of allGames()) {
    if (game.unsent && [game.previous, game.continues].includes(old)) saveGame({ ...game, previous: replaced(game.previous), continues: replaced(game.continues) });
  }
}
