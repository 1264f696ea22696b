// @ts-check
// A short notice at the foot of the screen. It moves nothing on the page.

import { element } from "../dom.js";
import { gettext } from "../i18n.js";

const SHOWN_MS = 8000;

// It is in the page before it has words, or a screen reader would miss them.
const place = element("div", { class: "toast-place", "aria-live": "polite" });
document.body.append(element("aside", { "aria-label": gettext("Notices") }, place));

/**
 * @param {string} text
 * @param {Node[]} actions With any, it stays until it is closed.
 */
export function toast(text, ...actions) {
  const close = element("button", { type: "button", class: "toast-close", "aria-label": gettext("Close this notice") }, "×");
  const notice = element("div", { class: "toast" }, element("p", {}, text), close, element("div", { class: "button-row" }, ...actions));
  notice.addEventListener("click", (/** @type {Event} */ { target }) => target instanceof HTMLButtonElement && notice.remove());
  place.replaceChildren(notice);
  if (!actions.length) setTimeout(() => notice.remove(), SHOWN_MS);
}
