// @ts-check
// Who is signed in, and who was. Once a session has ended, the server can no longer tell whose it was.

import { gettext, localised } from "./i18n.js";
import { LEAVING, OWNER, owner } from "./offline/device.js";
import { recall, remember, rememberedKeys } from "./storage.js";

const KEY = "account";

// A cached page is the same for everyone, so the device says whose it is.
if ("cached" in document.body.dataset) document.body.dataset.account = owner();

/** The username for which this page was made; empty for a guest. */
export const account = document.body.dataset.account ?? "";

/** @type {string} The same, or else the last one in this tab, unless it signed out. */
export const lastAccount = account || recall(KEY, "", "sessionStorage");

export const signInUrl = () => localised(`/accounts/login/?${new URLSearchParams({ next: location.pathname + location.search })}`);

/** The header would otherwise go on showing the username. */
export function showSignInLinks() {
  for (const link of document.querySelectorAll(".account-link")) Object.assign(link, { href: signInUrl(), textContent: gettext("Sign in") });
}

/** @param {string[]} kept */
function clearTab(...kept) {
  for (const key of rememberedKeys("sessionStorage")) if (!kept.includes(key)) remember(key, null, "sessionStorage");
}

/** For when the visitor asks to sign out. The next page wipes the device, once the server has agreed. */
export function noteLeaving() {
  remember(LEAVING, true);
  clearTab();
}

// What a tab keeps is the account's too. After a session has ended by itself, the name stays, so that a page can say so.
if (recall(OWNER, owner(), "sessionStorage") !== owner()) clearTab(KEY);
if (account) for (const key of [KEY, OWNER]) remember(key, account, "sessionStorage");
addEventListener("storage", ({ key, newValue }) => key === LEAVING && newValue && clearTab());
