// @ts-check
// Shows the Install buttons where the browser can install the site. It never asks by itself.

import { gettext } from "../i18n.js";

/** @type {(Event & {prompt(): void}) | null} */
let offer = null;

/** @param {boolean} isShown */
const showButtons = (isShown) => document.querySelectorAll("[data-install]").forEach((button) => button.toggleAttribute("hidden", !isShown));

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = /** @type {any} */ (event);
  showButtons(true);
});

addEventListener("appinstalled", () => {
  showButtons(false);
  // Otherwise the browser may drop the cache and unsent games when it is short of room.
  navigator.storage?.persist?.();
});

addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-install]"))) return;
  if (offer) {
    offer.prompt();
    return showButtons(false);
  }
  const { toast } = await import("./toast.js");
  toast(gettext("Tap your browser’s Share button, then Add to Home Screen."));
});

// An iPhone makes no offer. This is false in its browser, and true in the installed app.
if (Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints) showButtons(true);
