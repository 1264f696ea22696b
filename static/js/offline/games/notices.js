// @ts-check
// What the player is told about their offline games, on whichever page they are.

import { element } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { toast } from "../toast.js";
import { addressOf } from "./record.js";
import { dropGame } from "./store.js";

/** @type {(id: string, words: string) => HTMLElement} */
const link = (id, words) => element("a", { class: "button", href: addressOf(id) }, words);

/** @type {(id: string, otherId: string) => void} */
export function tellBothKept(id, otherId) {
  const words = gettext("While you played offline, your game also went on elsewhere. Both are kept.");
  if (location.pathname === addressOf(id)) toast(words, link(otherId, gettext("Open the other one")));
  else toast(words, link(id, gettext("Played here")), link(otherId, gettext("Played elsewhere")));
}

/** @type {(id: string, reason: string, isFinal: boolean) => void} */
export function tellRefusal(id, reason, isFinal) {
  const remove = element("button", { class: "button", type: "button" }, gettext("Delete it"));
  remove.addEventListener("click", () => {
    dropGame(id);
    toast(gettext("The game has been deleted from this device."));
  });
  const words = isFinal
    ? gettext("The site cannot take a game that you played offline, so it stays on this device. {reason}", { reason })
    : gettext("A game that you played offline stays on this device for now. {reason}", { reason });
  toast(words, link(id, gettext("Open it")), ...(isFinal ? [remove] : []));
}

export function tellStorageFull() {
  toast(gettext("This browser’s storage is full. Keep this page open until you are back online, or your latest moves are lost."));
}
