// @ts-check
// Any `[data-open-settings]` opens the settings sheet, which is loaded only then.

import { element } from "../dom.js";
import { gettext } from "../i18n.js";

addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-open-settings]"))) return;
  // The header's button knows the addresses that the sheet needs.
  const { styles = "", coloursUrl = "" } = /** @type {HTMLElement} */ (document.querySelector(".settings-button")).dataset;
  const sheet = await import("./sheet.js").catch(sayFailed);
  sheet?.openSheet(styles, coloursUrl);
});

function sayFailed() {
  const words = element("p", {}, gettext("The settings did not load. Reload the page once you are connected."));
  const close = element("form", { method: "dialog" }, element("button", { class: "button" }, gettext("Close")));
  const dialog = element("dialog", { "aria-label": gettext("Settings") }, words, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return null;
}
