// @ts-check
// Unfinished work that the browser keeps. Each entry has a key of its own, so that tabs never write over each other's.

import { ownKeys, recallOwn, rememberOwn } from "../offline/device.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Empty for a guest. */
const account = () => document.querySelector("meta[name=account]")?.getAttribute("content") ?? "";
// A cached page does not know the account's id, and device.js has already removed what was another's.
const isVisitors = (/** @type {{account: string}} */ entry) => ["", account()].includes(entry.account) || document.body?.hasAttribute("data-cached");

/**
 * An account's entries are shown to it alone. A guest's go on to the account that they sign in to, as their games do.
 * @template Work
 */
export class LocalStore {
  /**
   * @param {string} name
   * @param {number} most With more entries than this, the oldest go.
   */
  constructor(name, most) {
    this.prefix = `${name}:`;
    this.most = most;
  }

  /**
   * @param {string} id
   * @returns {Work & {at: number} | null}
   */
  get(id) {
    const entry = recallOwn(this.prefix + id, null);
    return entry && isFresh(entry) && isVisitors(entry) ? entry : null;
  }

  /** The newest first. */
  list() {
    return this.#prune().flatMap((id) => this.get(id) ?? []);
  }

  /**
   * @param {string} id
   * @param {Work} work
   * @returns {boolean} False if the browser refused.
   */
  put(id, work) {
    const isNew = !this.get(id);
    const isKept = rememberOwn(this.prefix + id, { ...work, account: account(), at: Date.now() });
    if (isNew) this.#prune();
    return isKept;
  }

  /** @param {string} id */
  remove(id) {
    rememberOwn(this.prefix + id, null);
  }

  /** @returns {string[]} The ids that are left, whoever's they are, with the newest first. */
  #prune() {
    const keys = ownKeys().filter((key) => key.startsWith(this.prefix));
    const entries = keys.map((key) => ({ id: key.slice(this.prefix.length), at: recallOwn(key, {}).at ?? 0 }));
    const kept = entries.filter(isFresh).sort((one, other) => other.at - one.at).slice(0, this.most);
    for (const entry of entries) if (!kept.includes(entry)) this.remove(entry.id);
    return kept.map(({ id }) => id);
  }
}

const isFresh = (/** @type {{at: number}} */ { at }) => Date.now() - at < KEPT_MS;
