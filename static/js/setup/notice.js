// @ts-check
// What the front page's board has to say. It covers the greeting, so that nothing moves.

import { announce } from "../table/announcer.js";

const SHOWN_MS = 5000;

const box = /** @type {HTMLElement} */ (document.querySelector(".board-notice"));
/** @type {number | undefined} */
let timer;

/**
 * With no headline, the notice goes. One that `stays` stands until the next.
 * @param {{headline?: string, detail?: string, spoken?: string}} words
 * @param {boolean} [stays]
 */
export function showNotice({ headline = "", detail = "", spoken }, stays = false) {
  clearTimeout(timer);
  box.hidden = !headline;
  box.children[0].textContent = headline;
  box.children[1].textContent = detail;
  announce(spoken, headline, detail);
  if (headline && !stays) timer = setTimeout(() => (box.hidden = true), SHOWN_MS);
}
