// @ts-check
// Sends the server what was done without it.

import { localised } from "../i18n.js";
import { changeOwner, ownKeys, worksOffline } from "./device.js";
import { gamesToSend } from "./games/store.js";
import { isPackDue } from "./learning/due.js";

const STALLED_MS = 5000;

/** @type {(prefix: string) => boolean} */
export const hasKeys = (prefix) => ownKeys().some((key) => key.startsWith(prefix));

/** @type {{isDue: () => boolean, send: () => Promise<unknown>}[]} They run in turn, as two first requests would make two guests. */
const SENDERS = [
  { isDue: () => gamesToSend().length > 0, send: async () => (await import("./games/sync.js")).syncGames() },
  { isDue: () => hasKeys("learning:") || isPackDue(), send: async () => (await import("./learning/sync.js")).syncLearning() },
];

/** Learns who is signed in, and gets the CSRF cookie. False if the server cannot be reached. */
export async function reachServer() {
  if (!navigator.onLine) return false;
  const visitor = await fetch(localised("/offline/visitor/"), { signal: AbortSignal.timeout(STALLED_MS) }).then((reply) => reply.json()).catch(() => null);
  if (visitor) changeOwner(visitor.account);
  return Boolean(visitor);
}

async function send() {
  const due = () => SENDERS.filter(({ isDue }) => isDue());
  if (!due().length) return true;
  // If the session has ended meanwhile, the account's work must not go to a guest.
  if (!(await reachServer())) return false;
  let isSent = true;
  for (const sender of due()) await sender.send().catch(() => (isSent = false));
  return isSent;
}

/** @returns {Promise<boolean>} False if something has to be tried again. Tabs take turns. */
export const sync = async () => (worksOffline() ? navigator.locks.request("sync", send) : true);
