// @ts-check
// A player who has been signed out is no longer called to their board, so the page tells them.

import { account, lastAccount, showSignInLinks, signInUrl } from "../account.js";
import { element } from "../dom.js";
import { gettext } from "../i18n.js";

const link = element("a", { class: "round-call" }, element("strong", {}, gettext("You have been signed out.")), " ", gettext("Sign in to go on"));
const banner = element("aside", { "aria-label": gettext("Signed out"), "aria-live": "assertive" }, link);

export const isSignedOut = () => banner.isConnected;

/** @param {{signed_in: boolean, entry: number | null, status: string}} state */
export function noteSession({ signed_in: isSignedIn, entry, status }) {
  if (isSignedIn && isSignedOut()) return location.reload();
  // Whoever has joined as a guest since then wants no reminder.
  if (isSignedIn || !lastAccount || (!account && entry) || status === "finished") return;
  link.setAttribute("href", signInUrl());
  document.body.append(banner);
  showSignInLinks();
}
