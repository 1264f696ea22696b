// @ts-check
// The header's badge, and its quiet hint: of the visitor's own search, or else of someone who wants a game.

import { showBadge } from "../badge.js";
import { element } from "../dom.js";
import { gettext, localised } from "../i18n.js";
import { settle } from "../table/buttons.js";
import { playAlert } from "../table/sound.js";
import { onVisitorState } from "./connection.js";
import { postForm } from "./forms.js";

/** @type {HTMLElement | null} */
let hint = null;
let shown = "";

/** @type {(first: string, second: string) => Node[]} */
const lines = (first, second) => [element("strong", {}, first), " ", element("small", {}, second)];

/** @param {import("./connection.js").State | null} state */
function hintFor(state) {
  if (!state || state.search?.found) return null;
  if (state.search && !state.search.ended && !document.querySelector(".find")) {
    return element("a", { class: "header-hint", href: state.search.url }, ...lines(gettext("Still looking…"), gettext("Change or stop")));
  }
  const seek = state.seeks.find(({ kind }) => kind === "live");
  if (!seek) return null;
  const button = element("button", { class: "header-hint", name: "seek", value: seek.id }, ...lines(gettext("{name} is waiting", { name: seek.who }), seek.terms));
  return postForm(localised("/find/take/"), {}, button);
}

/** News that the page did not come with makes a sound, and stays in view as the page scrolls. */
function showNews(/** @type {import("./connection.js").State} */ state, /** @type {boolean} */ isFirst) {
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector(".header-notice"));
  const before = !link.hidden && link.href + link.textContent;
  showBadge(state.badge);
  if (link.hidden || before === link.href + link.textContent) return;
  link.classList.add("new");
  if (!isFirst) playAlert();
}

addEventListener("scroll", () => document.querySelector(".site-header")?.classList.toggle("scrolled-away", scrollY > 40), { passive: true });

onVisitorState((state, isFirst) => {
  if (state) showNews(state, isFirst);
  const next = hintFor(state);
  if ((next?.outerHTML ?? "") === shown) return;
  shown = next?.outerHTML ?? "";
  hint?.remove();
  hint = next;
  if (!next) return;
  document.querySelector(".header-notice-place")?.append(next);
  next.querySelectorAll("button").forEach(settle);
});
