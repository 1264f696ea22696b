// @ts-check
// The list of those who are waiting for a game, as games/parts/seeks.html begins it.

import { element, setText } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { settle } from "../table/buttons.js";
import { onVisitorState } from "./connection.js";

/** @param {import("./connection.js").Seek} seek */
function row({ id, who, terms }) {
  const words = element("span", { class: "row-main" }, element("strong", {}, who), " ", element("small", {}, terms));
  const button = element("button", { class: "row-link", name: "seek", value: id, "data-seek": id }, words, element("span", { class: "row-end" }, pgettext("verb", "Play")));
  // Another player's row may have stood here a moment ago.
  settle(button);
  return element("li", {}, button);
}

onVisitorState((state) => {
  const section = document.querySelector("[data-seek-list]");
  const list = section?.querySelector("ul");
  if (!state || !section || !list) return;
  const { seeks } = state;
  for (const [index, seek] of seeks.entries()) {
    const old = list.children[index];
    if (!old) list.append(row(seek));
    else if (old.querySelector("button")?.value !== seek.id) old.replaceWith(row(seek));
  }
  while (list.children.length > seeks.length) list.lastElementChild?.remove();
  section.toggleAttribute("hidden", !seeks.length);
  const count = document.querySelector(".for-screen > .play-online small");
  if (count) setText(count, seeks.length ? ngettext("{count} waiting", "{count} waiting", seeks.length) : gettext("with a person"));
});
