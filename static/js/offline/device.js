// @ts-check
// The visitor's own data on this device. It belongs to one account, or to a guest, who takes it along on signing in.
// An entry that holds work which the server lacks is an object with `unsent: true`, and is never dropped unannounced.

import { recall, remember, rememberedKeys } from "../storage.js";

const OWNER = "owner";
const PREFIX = "own:";
const SET_ASIDE = "set-aside";

/** @returns {string} The username of the account whose data this is; empty for a guest. */
export const owner = () => recall(OWNER, "");

// Another tab may sign out, and this one must then not write the account's data back.
let pageOwner = owner();
const isOwnersPage = () => !pageOwner || pageOwner === owner();

/** Whether a service worker holds the site. */
export const worksOffline = () => Boolean(globalThis.navigator?.serviceWorker?.controller);

/** @type {(key: string, fallback: any) => any} */
export const recallOwn = (key, fallback) => (isOwnersPage() ? recall(PREFIX + key, fallback) : fallback);

/** @type {(key: string, value: unknown) => boolean} Null removes the entry. False if it was not stored. */
export const rememberOwn = (key, value) => isOwnersPage() && remember(PREFIX + key, value);

/** @type {() => string[]} */
export const ownKeys = () => (isOwnersPage() ? rememberedKeys() : []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

export const unsentKeys = () => ownKeys().filter((key) => recallOwn(key, null)?.unsent);

/** @returns {{account: string, entries: Record<string, unknown>} | null} The unsent work of an account whose session ended. */
export const setAside = () => recall(SET_ASIDE, null);

export const discardSetAside = () => remember(SET_ASIDE, null);

/** @param {string} account Who the server says is signed in; empty for a guest. */
export function changeOwner(account) {
  const before = (pageOwner = owner());
  if (account === before) return;
  if (before) {
    const entries = Object.fromEntries(unsentKeys().map((key) => [key, recallOwn(key, null)]));
    for (const key of ownKeys()) rememberOwn(key, null);
    if (Object.keys(entries).length) remember(SET_ASIDE, { account: before, entries });
  }
  remember(OWNER, account || null);
  pageOwner = account;
  const waiting = setAside();
  if (waiting?.account !== account) return;
  discardSetAside();
  for (const [key, value] of Object.entries(waiting.entries)) rememberOwn(key, value);
}

// A cached page and an error page name nobody, and one that Back brought from the browser's cache may be out of date.
const named = globalThis.document?.body?.dataset.account;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (named !== undefined && arrival?.type !== "back_forward") changeOwner(named);
