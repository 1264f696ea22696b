// @ts-check
// The header's count, and its notice of a challenge or a live game. lobby/header.js keeps them up to date.

import { pageData, setText } from "./dom.js";

/** @typedef {{count: number, turns: string[], notice: {words: string, more: string, url: string} | null}} Waiting */

/** @type {Waiting} */
const NOTHING = { count: 0, turns: [], notice: null };
/** @type {Waiting} */
const first = pageData("badge") ?? NOTHING;

export const badge = {
  /** The ids of the online games in which it is the visitor's turn. */
  turns: first.turns,
  onChange: () => {},
};

export function showBadge(waiting = NOTHING) {
  const { count, turns, notice } = waiting;
  for (const mark of document.querySelectorAll(".badge")) {
    mark.toggleAttribute("hidden", !count);
    setText(mark.children[0], String(count));
  }
  document.querySelector("[data-if-badge-changes]")?.toggleAttribute("hidden", JSON.stringify(waiting) === JSON.stringify(first));
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector(".header-notice"));
  link.hidden = !notice;
  if (notice) {
    link.href = notice.url;
    setText(link.children[0], notice.words);
    setText(link.children[1], notice.more);
  }
  if (String(turns) === String(badge.turns)) return;
  badge.turns = turns;
  badge.onChange();
}

/** @param {boolean} isBusy Whether the page has a game from which nothing may call its player away. */
export function setBusy(isBusy) {
  if (isBusy === ("busy" in document.body.dataset)) return;
  document.body.toggleAttribute("data-busy", isBusy);
  // Nothing would keep it true.
  if (isBusy) document.querySelector(".header-notice")?.toggleAttribute("hidden", true);
  dispatchEvent(new Event("busy-changed"));
}
