// @ts-check
// On the offline page: the unfinished games that this device can go on with.

import { element } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { unfinishedGames } from "./store.js";

const section = /** @type {HTMLElement} */ (document.querySelector(".device-games"));
const rows = unfinishedGames().map(({ url, level, ply }) => {
  const title = level ? gettext("Against level {level}", { level }) : gettext("Two players, one screen");
  const words = element("span", { class: "row-main" }, element("strong", {}, title), " ", element("small", {}, ngettext("{count} move", "{count} moves", ply)));
  return element("li", {}, element("a", { class: "row-link", href: url }, words));
});
section.querySelector("ul")?.replaceChildren(...rows);
section.hidden = !rows.length;
