// @ts-check
// Joins the sending of games to the network and the page.

import { csrfToken } from "../../csrf.js";
import { localised } from "../../i18n.js";
import * as notices from "./notices.js";
import { sendGames } from "./sending.js";

const STALLED_MS = 20_000;

/** @param {URLSearchParams} body */
async function post(body) {
  const reply = await fetch(localised("/offline/games/"), { method: "POST", body, headers: { "X-CSRFToken": csrfToken() }, signal: AbortSignal.timeout(STALLED_MS) });
  // A fault with one game must not hold up the others.
  return reply.status === 500 ? { code: "fault", message: "" } : reply.json();
}

export const syncGames = () => sendGames(post, notices);
