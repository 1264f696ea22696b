// @ts-check
// Shows the page for reports over the game. A player who left the game for it would count as away, and could lose.

import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { settle } from "../table/buttons.js";

/** @param {HTMLElement} root */
export function setUpReporting(root) {
  const link = /** @type {HTMLAnchorElement | null} */ (root.querySelector(".report-button"));
  if (!link) return;
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", { class: "report-dialog", "aria-label": link.title }));
  root.append(dialog);
  let isLoading = false;

  /** @type {(address: string, options?: RequestInit) => Promise<void>} */
  const show = async (address, options) => {
    if (isLoading) return;
    isLoading = true;
    try {
      const page = new DOMParser().parseFromString(await (await fetch(address, options)).text(), "text/html");
      await addStyles(page);
      dialog.replaceChildren(...page.querySelectorAll("main > :is([role=status], .page)"));
      if (root.matches(":not(.onlooking):has(.clock.running:not(.days))")) dialog.prepend(element("strong", {}, gettext("The clocks keep running.")));
      dialog.querySelectorAll("button").forEach(settle);
    } catch {
      // The form stays, with what was typed into it.
      dialog.querySelector(":scope > [role=alert]")?.remove();
      dialog.prepend(element("p", { class: "callout error", role: "alert" }, gettext("The site cannot be reached. Try again in a moment.")));
      if (!dialog.querySelector(".back")) dialog.append(element("a", { class: "button back", href: location.pathname }, gettext("Go back")));
    }
    isLoading = false;
    // Opening it again moves the focus into what is new.
    dialog.close();
    if (dialog.isConnected) dialog.showModal();
  };

  link.addEventListener("click", (event) => {
    event.preventDefault();
    show(link.href);
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.ariaDisabled === "true") return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    show(form.getAttribute("action") ?? link.href, { method: "POST", body: new FormData(form, event.submitter) });
  });
  dialog.addEventListener("click", (event) => {
    const followed = /** @type {Element} */ (event.target).closest("a");
    if (followed?.matches(".back")) {
      event.preventDefault();
      dialog.close();
    } else if (followed) {
      followed.target = "_blank";
    }
  });
}

/** @param {Document} page */
async function addStyles(page) {
  const sheet = page.querySelector("#report-styles");
  if (!sheet || document.getElementById(sheet.id)) return;
  const added = element("link", { id: sheet.id, rel: "stylesheet", href: sheet.getAttribute("href") });
  document.head.append(added);
  await new Promise((done) => ["load", "error"].forEach((type) => added.addEventListener(type, done)));
}
