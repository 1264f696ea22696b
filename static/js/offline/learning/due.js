// @ts-check
// When the device's puzzles and record are to be fetched again. Every page loads this, so it is apart from sync.js.

import { pageData } from "../../dom.js";
import { language } from "../../i18n.js";
import { owner, recallOwn, rememberOwn } from "../device.js";

const KEY = "puzzle-pack-asked";
const FRESH_MS = 10 * 60 * 1000;

/** The puzzle in view must outlast a dropped line, and a game of another ruleset calls for other puzzles. */
export function circumstances() {
  const last = recallOwn(KEY, {});
  const board = /** @type {HTMLElement | null} */ (document.querySelector(".match .board[data-code]"));
  return { at: Date.now(), account: owner(), language, opened: pageData("stages")?.[0]?.puzzle ?? last.opened ?? "", played: board?.dataset.code ?? last.played ?? "" };
}

export function isPackDue() {
  const [last, { at, account, opened, played }] = [recallOwn(KEY, null), circumstances()];
  return !last || Math.abs(at - last.at) > FRESH_MS || account !== last.account || language !== last.language || opened !== last.opened || played !== last.played;
}

export const notePackFetched = (/** @type {ReturnType<circumstances>} */ asked) => rememberOwn(KEY, asked);
