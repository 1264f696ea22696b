// @ts-check
// A change of language keeps the visitor's place: the section or the step, and the game on the board.

import { element } from "./dom.js";
import { pagePath } from "./i18n.js";

// With no query, each of these opens the game of its language.
const OF_OWN_GAME = ["/analysis/", "/editor/", "/puzzles/"];

addEventListener("submit", ({ target: form }) => {
  if (!(form instanceof HTMLFormElement && form.matches(".language-menu, .language-offer"))) return;
  const address = new URL(location.href);
  const ruleset = document.querySelector(".board[data-code]")?.getAttribute("data-code");
  const isMenu = form.matches(".language-menu");
  if (isMenu && ruleset && !address.search && OF_OWN_GAME.includes(pagePath())) address.searchParams.set("ruleset", ruleset);
  form.querySelector("[name=next]")?.remove();
  form.append(element("input", { type: "hidden", name: "next", value: address.href }));
  // They would hide the notice that there is no connection.
  for (const menu of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(":popover-open"))) menu.hidePopover();
}, { capture: true });
