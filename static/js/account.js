// @ts-check
// Who is signed in, and who was. Once a session has ended, the server can no longer tell whose it was.

import { gettext } from "./i18n.js";
import { recall, remember } from "./storage.js";

const KEY = "account";
const LEAVING = ["/accounts/logout/", "/accounts/delete/"];

/** The username for which this page was made; empty for a guest. */
export const account = document.body.dataset.account ?? "";

/** @type {string} The same, or else the last one in this tab, unless it signed out here. */
export const lastAccount = account || recall(KEY, "", "sessionStorage");

export const signInUrl = () => `/accounts/login/?${new URLSearchParams({ next: location.pathname + location.search })}`;

/** The header would otherwise go on showing the username. */
export function showSignInLinks() {
  for (const link of document.querySelectorAll(".account-link")) Object.assign(link, { href: signInUrl(), textContent: gettext("Sign in") });
}

if (account) remember(KEY, account, "sessionStorage");
addEventListener("submit", ({ target }) => {
  if (target instanceof Element && LEAVING.includes(target.getAttribute("action") || location.pathname)) remember(KEY, null, "sessionStorage");
});
