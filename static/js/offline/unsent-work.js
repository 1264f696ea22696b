// @ts-check
// Asks before work that the server lacks is removed from the device.

import { signInUrl } from "../account.js";
import { element } from "../dom.js";
import { gettext, localised, pagePath } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { owner, SET_ASIDE, setAside, unsentKeys } from "./device.js";
import { sync } from "./sync.js";
import { toast } from "./toast.js";

const TOLD = "told-of-unsent-work";

/**
 * @param {string} heading
 * @param {string} text
 * @param {Record<string, string>} answers The buttons' labels by their values. The first is the safe one.
 * @returns {Promise<string>} Empty for Escape.
 */
function ask(heading, text, answers) {
  const buttons = Object.entries(answers).map(([value, label], index) => element("button", { class: index ? "button" : "button primary", value }, label));
  const form = element("form", { method: "dialog", class: "answers" }, ...buttons);
  const dialog = element("dialog", { "aria-labelledby": "unsent-work" }, element("h2", { id: "unsent-work" }, heading), element("p", {}, text), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => (dialog.remove(), answer(dialog.returnValue))));
}

export async function maySignOut() {
  await sync();
  if (!unsentKeys().length) return true;
  const text = gettext("This device has games, exercises or analysis that your account does not have yet. Signing out removes them.");
  return (await ask(gettext("Some work is not saved"), text, { stay: gettext("Stay signed in"), leave: gettext("Sign out anyway") })) === "leave";
}

/** What an account left here when its session ended by itself. */
export async function offerSetAside() {
  const name = setAside()?.account;
  if (!name || name === owner()) return;
  const discard = () => remember(SET_ASIDE, null);
  if (owner()) {
    if (pagePath() === "/accounts/") return;
    const text = gettext("{name} has games, exercises or analysis on this device that were never saved. To keep them, sign out and let {name} sign in.", { name });
    const answer = await ask(gettext("Another player’s work is here"), text, { keep: gettext("Sign out"), discard: gettext("Remove them") });
    if (answer === "discard") discard();
    if (answer === "keep") location.assign(localised("/accounts/"));
  } else if (!pagePath().startsWith("/accounts/") && !recall(TOLD, false, "sessionStorage")) {
    remember(TOLD, true, "sessionStorage");
    const remove = element("button", { type: "button", class: "button" }, gettext("Discard my work"));
    remove.addEventListener("click", discard);
    const text = gettext("You have been signed out, and some of your work is not saved yet. Sign in as {name} to keep it.", { name });
    toast(text, element("a", { class: "button primary", href: signInUrl() }, gettext("Sign in")), remove);
  }
}
