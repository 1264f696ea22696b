// @ts-check
// The visitor's own data on this device: all that the site stores, but for the browser's settings.
// It belongs to one account, or to a guest, who takes it along on signing in.
// Work that the server lacks is marked `unsent: true`, and is never dropped unasked.

import { isSetting } from "../settings/settings.js";
import { recall, remember, rememberedKeys } from "../storage.js";

export const [OWNER, LEAVING, SET_ASIDE] = ["owner", "leaving", "set-aside"];

/** @returns {string} The username of the account whose data this is; empty for a guest. */
export const owner = () => recall(OWNER, "");

// Another tab may sign out, and this one must then not write the account's data back.
let pageOwner = owner();
const isOwnersPage = () => !pageOwner || pageOwner === owner();

/** Whether a service worker holds the site. */
export const worksOffline = () => Boolean(globalThis.navigator?.serviceWorker?.controller);

/** @type {(key: string, fallback: any) => any} */
export const recallOwn = (key, fallback) => (isOwnersPage() ? recall(key, fallback) : fallback);

/** @type {(key: string, value: unknown) => boolean} Null removes the entry. False if it was not stored. */
export const rememberOwn = (key, value) => isOwnersPage() && remember(key, value);

/** @type {() => string[]} */
export const ownKeys = () => (isOwnersPage() ? rememberedKeys() : []).filter((key) => !isSetting(key) && ![OWNER, LEAVING, SET_ASIDE].includes(key));

/** An entry may also be a list of such work. */
export const unsentKeys = () => ownKeys().filter((key) => [recallOwn(key, null)].flat().some((work) => work?.unsent));

/** @returns {{account: string, entries: Record<string, unknown>} | null} The unsent work of an account whose session ended by itself. */
export const setAside = () => recall(SET_ASIDE, null);

/** @param {string} account Who the server says is signed in; empty for a guest. */
export function changeOwner(account) {
  pageOwner = owner();
  if (pageOwner && account !== pageOwner) wipe();
  remember(OWNER, account || null);
  remember(LEAVING, null);
  pageOwner = account;
  if (setAside()?.account === account) bringBack();
}

/** @type {(former: string, account: string) => void} The account has been renamed, and its work is still its own. */
export function followRename(former, account) {
  if (![owner(), setAside()?.account].includes(former)) return;
  /** @type {(field: string, value: unknown) => unknown} */
  const renamed = (field, value) => (field === "account" && value === former ? account : value);
  for (const key of rememberedKeys()) if (!isSetting(key)) remember(key, JSON.parse(JSON.stringify(recall(key, null), renamed)));
  if (owner() === former) remember(OWNER, account);
}

function wipe() {
  const unsent = recall(LEAVING, false) ? [] : unsentKeys().map((key) => [key, recall(key, null)]);
  for (const key of ownKeys()) remember(key, null);
  const earlier = setAside()?.account === pageOwner ? setAside()?.entries : {};
  if (unsent.length) remember(SET_ASIDE, { account: pageOwner, entries: { ...earlier, ...Object.fromEntries(unsent) } });
}

/** An entry waits for a later page while a guest's unsent work has its key. */
function bringBack() {
  const [taken, entries] = [unsentKeys(), Object.entries(setAside()?.entries ?? {})];
  // First, to make room.
  remember(SET_ASIDE, null);
  const left = entries.filter(([key, value]) => taken.includes(key) || !remember(key, value));
  if (left.length) remember(SET_ASIDE, { account: pageOwner, entries: Object.fromEntries(left) });
}

// A cached page and an error page name nobody, and one that Back brought from the browser's cache may be out of date.
const named = globalThis.document?.body?.dataset.account;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (named !== undefined && arrival?.type !== "back_forward") {
  for (const former of document.body.dataset.formerNames?.split(" ") ?? []) followRename(former, named);
  changeOwner(named);
}
