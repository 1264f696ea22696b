// @ts-check
// Keeps the header's count and its notice of a challenge or a live game up to date while the page is in view.

import { pageData, setText } from "./dom.js";

/** @typedef {{count: number, turns: string[], notice: {words: string, more: string, url: string} | null}} Waiting */

const EVERY_MS = 10_000;
// A page that nobody has touched for this long asks only every sixth time.
const IDLE_MS = 10 * 60_000;

/** @type {Waiting | null} Null for a visitor for whom nothing can turn up. */
let first = null;
let [latestQuestion, lastTouch, ticks] = [0, 0, 0];

export const badge = {
  /** The ids of the online games in which it is the visitor's turn. */
  turns: /** @type {string[]} */ ([]),
  isPaused: () => false,
  onChange: () => {},
  refresh,
};

async function refresh() {
  if (!first || document.hidden || !navigator.onLine || badge.isPaused()) return;
  const question = ++latestQuestion;
  /** @type {Waiting | null} */
  const waiting = await fetch(`/my-games/badge/?on=${encodeURIComponent(location.pathname)}`).then((response) => response.json()).catch(() => null);
  if (!waiting || question !== latestQuestion) return;
  show(waiting);
  badge.turns = waiting.turns;
  badge.onChange();
}

/** @param {Waiting} waiting */
function show(waiting) {
  const { count, notice } = waiting;
  for (const mark of document.querySelectorAll(".badge")) {
    mark.toggleAttribute("hidden", !count);
    setText(mark.children[0], String(count));
  }
  document.querySelector("[data-if-badge-changes]")?.toggleAttribute("hidden", JSON.stringify(waiting) === JSON.stringify(first));
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector(".header-notice"));
  link.hidden = !notice;
  if (!notice) return;
  link.href = notice.url;
  setText(link.children[0], notice.words);
  setText(link.children[1], notice.more);
}

/** A cached page has no badge until the server's header has come. */
export function watchBadge() {
  if (first || !(first = pageData("badge"))) return;
  badge.turns = first.turns;
  setInterval(() => (++ticks % 6 === 0 || performance.now() - lastTouch < IDLE_MS) && refresh(), EVERY_MS);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastTouch = performance.now()));
  document.addEventListener("visibilitychange", refresh);
}

watchBadge();
