// @ts-check
// The library's list of the work that this browser holds and the server does not.

import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { settle } from "../table/buttons.js";
import { addressOf, describeTime, Draft, drafts } from "./draft.js";
import { movetext } from "./tree.js";

const EXCERPT_LENGTH = 60;

const section = /** @type {HTMLElement} */ (document.querySelector(".drafts"));

/** @param {import("./draft.js").Entry & {at: number}} entry */
function row(entry) {
  const moves = movetext(entry.line);
  const excerpt = moves.length > EXCERPT_LENGTH ? `${moves.slice(0, EXCERPT_LENGTH)}…` : moves;
  const words = [element("strong", {}, entry.title), element("small", {}, excerpt), element("small", {}, gettext("Changed {time}", { time: describeTime(entry.at) }))];
  const link = element("a", { class: "row-link", href: addressOf(entry) }, element("span", { class: "row-main" }, ...words));
  const button = element("button", { class: "button", type: "button" }, gettext("Discard"));
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    settle(button); // Or a double tap would undo it.
    const isDiscarded = link.toggleAttribute("inert");
    if (isDiscarded) new Draft(entry).drop();
    else if (!drafts.get(entry.id)) drafts.put(entry.id, entry);
    button.textContent = isDiscarded ? gettext("Undo") : gettext("Discard");
    announce(isDiscarded ? gettext("Discarded.") : gettext("It is kept."));
  });
  return element("li", {}, link, button);
}

function show(/** @type {ReturnType<typeof drafts.list>} */ entries) {
  section.querySelector("ul")?.append(...entries.map(row));
  section.hidden = !section.querySelector("li");
}

// A saved game's last change may have arrived after its page closed, or may never have left. It is listed only if it fails again.
const found = drafts.list();
show(found.filter(({ saveUrl }) => !saveUrl));
for (const entry of found) if (entry.saveUrl) new Draft(entry).sendTo(entry.saveUrl).catch(() => show([entry]));
