// @ts-check
// Shows that the site is offline, and says so at a control that needs the server.

import { element } from "../dom.js";
import { gettext, localised } from "../i18n.js";
import { worksOffline } from "./device.js";
import { toast } from "./toast.js";

const mark = element("a", { class: "offline-mark", href: localised("/offline/") }, gettext("Offline"));

export const isShownOffline = () => mark.isConnected;

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  document.documentElement.toggleAttribute("data-offline", isOffline);
  if (isOffline) document.body.querySelector(".brand")?.parentElement?.append(mark);
  else mark.remove();
}

document.addEventListener("input", ({ target }) => {
  if (!(isShownOffline() && target instanceof HTMLInputElement && target.checked)) return;
  if (target.name === "rated") toast(gettext("A rated game needs a connection. Until you have one, you can play a casual game."));
  if (target.name === "mode" && target.value === "friend") toast(gettext("Playing online needs a connection. Two players can still share this screen."));
});

// Last of all, so that a form which works offline has been taken by now. What was typed stays.
addEventListener("submit", (event) => {
  if (navigator.onLine || !worksOffline() || event.defaultPrevented || !(event.target instanceof Element && event.target.matches("[method=post]"))) return;
  event.preventDefault();
  toast(gettext("That needs a connection. Please try again once you are back online."));
});
