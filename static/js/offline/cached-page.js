// @ts-check
// A cached page is the same for everyone. This gives it the visitor's name and last choices before it is drawn.

import { account } from "../account.js";
import { localised } from "../i18n.js";
import { recallOwn, rememberOwn, worksOffline } from "./device.js";

const [CHOICES, SHOWN_NAME] = ["panel-choices", "shown-name"];

export const isCached = () => "cached" in document.body.dataset;

function showAccount() {
  if (!account) return;
  const links = [...document.querySelectorAll(".account-link")];
  if (!isCached()) {
    // It differs only for a bot, whose name has a label.
    rememberOwn(SHOWN_NAME, links.map((link) => link.textContent).find((name) => name !== account) ?? null);
    return;
  }
  for (const link of links) Object.assign(link, { href: localised(`/players/${encodeURIComponent(account)}/`), textContent: recallOwn(SHOWN_NAME, account) });
  for (const part of document.querySelectorAll("[data-if-account], [data-if-guest]")) part.toggleAttribute("hidden", part.hasAttribute("data-if-guest"));
}

/**
 * As the server does, it keeps only the player's own choices, and not those that a link made.
 * @param {HTMLFormElement} form
 */
export function rememberChoices(form) {
  const fields = new FormData(form);
  const own = String(fields.get("remember") ?? "").split(" ").filter((name) => name && form.querySelector(`[name="${name}"]:enabled`));
  if (worksOffline()) rememberOwn(CHOICES, { ...recallOwn(CHOICES, {}), ...Object.fromEntries(own.map((name) => [name, fields.get(name)])) });
}

/** @param {HTMLFormElement} form The address may preset it too. */
function restoreChoices(form) {
  const choices = { ...recallOwn(CHOICES, {}), ...Object.fromEntries(new URLSearchParams(location.search)) };
  for (const input of form.querySelectorAll("input")) {
    if (input.name === "fen") input.value = choices.fen ?? "";
    else if (choices[input.name] === input.value) input.checked = true;
  }
}

const panel = /** @type {HTMLFormElement | null} */ (document.querySelector("form.setup:has([name=remember])"));
if (panel) {
  (isCached() ? restoreChoices : rememberChoices)(panel);
  panel.addEventListener("submit", () => rememberChoices(panel));
}
showAccount();
addEventListener("page-swapped", showAccount);
