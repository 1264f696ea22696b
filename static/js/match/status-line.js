// @ts-check
// Which of the things that could be said goes in the status box.

import { gettext } from "../i18n.js";
import { promptStatus } from "../table/words.js";
import { lastMinuteWarning, whileOffline } from "./limits.js";
import { status } from "./phrases.js";

/**
 * @typedef {import("./page.js").MatchPage} Page
 * @typedef {{headline?: string, detail?: string, tone?: string, final?: boolean, actions?: string[]}} Status
 */

export const OFFLINE = gettext("Offline. Reconnecting…");

/**
 * @param {Page} page
 * @param {Status | null} notice Words that cover the usual ones for a while.
 * @param {boolean} isOffline
 */
export function statusLine(page, notice, isOffline) {
  const { model, outbox, ballot, coach, board, endCard } = page;
  /** @type {Status} */
  const usual = { ...status(model), ...(endCard.isPutAway && { actions: ["show-result"] }) };
  if (isOffline) return { ...usual, ...offlineStatus(page) };
  if (usual.final && notice?.tone) return { ...usual, ...notice };
  if (usual.final) return { ...usual, detail: [usual.detail, notice?.detail].filter(Boolean).join(" ") };
  if (outbox.waiting === "resign") return { headline: gettext("Resigning…"), tone: "calm" };
  if (ballot.status) return ballot.status;
  if (coach.warning && model.browsing === null) return coach.status;
  if (model.secondsToClaim !== null) return usual;
  const premove = board.premove && { detail: gettext("Your premove is set. Tap the board to cancel it.") };
  const shown = { ...usual, ...premove, ...promptStatus(board.prompt), ...notice };
  return lastMinuteWarning(model) ? { ...shown, detail: usual.detail, tone: usual.tone } : shown;
}

/** @param {Page} page */
export function offlineStatus({ model, outbox }) {
  if (model.state.status === "over") return { detail: OFFLINE };
  const detail = outbox.waiting === "resign" ? gettext("Your resignation will be sent as soon as you are back.") : whileOffline(/** @type {any} */ (model));
  return { headline: OFFLINE, detail, tone: "bad" };
}
