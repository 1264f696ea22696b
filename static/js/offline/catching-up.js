// @ts-check
// Brings a cached page up to date once the server answers, without moving the board or the controls.

import { account } from "../account.js";
import { pagePath } from "../i18n.js";
import { rememberChoices } from "./cached-page.js";
import { changeOwner } from "./device.js";
import { reachServer } from "./sync.js";
import { toast } from "./toast.js";

const STALLED_MS = 10_000;

/** @param {Document} fresh */
function freshenHeader(fresh) {
  for (const selector of [".site-header > .site-nav", ".site-menu > .site-nav"]) document.querySelector(selector)?.replaceWith(...fresh.querySelectorAll(selector));
  document.querySelector(".site-header > .settings-button")?.before(...fresh.querySelectorAll(".language-offer"));
  document.body.append(...fresh.querySelectorAll("aside:has(> .round-call)"));
  if (document.querySelector(".round-call[data-follows]")) import("../tournament/any-page.js");
  const messages = [...fresh.querySelectorAll(".messages p")].map((message) => message.textContent);
  if (messages.length) toast(messages.join(" "));
}

async function freshenFrontPage() {
  // It does not ask for HTML by name, so the service worker leaves it to the network.
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(STALLED_MS) });
  if (!reply.ok) return false;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  const { account: signedIn, release, edition } = fresh.body.dataset;
  if (signedIn === undefined) return false;
  changeOwner(signedIn);
  const [{ freshen }, { form, isInUse }] = await Promise.all([import("../setup/freshen.js"), import("../setup/fields.js")]);
  if (!form.isConnected) return true;
  const own = document.body.dataset;
  if (signedIn !== account || release !== own.release || edition !== own.edition || location.search) {
    // Its parts would not fit this page. If the player has begun, their next page is loaded whole.
    if (!isInUse()) location.replace(location.pathname + location.search);
    return true;
  }
  rememberChoices(/** @type {HTMLFormElement} */ (fresh.querySelector("form.setup")));
  freshenHeader(fresh);
  freshen(fresh);
  delete own.cached;
  return true;
}

/**
 * @param {boolean} wasOffline
 * @returns {Promise<boolean>} Whether the server answered.
 */
export async function catchUp(wasOffline) {
  if (pagePath() === "/") return freshenFrontPage().catch(() => false);
  if (!(await reachServer())) return false;
  if (wasOffline && document.querySelector(".needs-connection") && pagePath() !== "/offline/") location.replace(location.pathname + location.search);
  return true;
}
