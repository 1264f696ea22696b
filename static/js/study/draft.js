// @ts-check
// Work on the analysis board that the server has not confirmed. It outlasts the tab and the browser.

import { locale, localised } from "../i18n.js";
import { send } from "./ask.js";
import { LocalStore } from "./local-store.js";
import { toPdn } from "./tree.js";

/**
 * @typedef {object} Work
 * @property {import("./tree.js").Line} line
 * @property {string} header Its PDN tags.
 * @property {string} title
 * @property {string} url The page that opens it.
 * @property {string} start Its page, ruleset and first position.
 * @property {string} moves The game's own, when the draft was begun.
 * @property {string | null} saveUrl For changes to a saved game.
 *
 * @typedef {Work & {id: string, revision: number, replaces: string[], unsent?: true}} Entry
 */

/** @type {LocalStore<Entry>} */
export const drafts = new LocalStore("draft", 50);

const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36).padStart(7, "0")).join("");

export class Draft {
  // The revision that this tab last saw in storage, or 0 for none.
  #stored;

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.#stored = entry.revision;
  }

  /**
   * @param {Work} work
   * @param {string} version Of the saved game that it is made from.
   */
  static begin(work, version) {
    return new Draft({ ...work, id: newId(), revision: 0, replaces: [version] });
  }

  /** As games/study/library/editing.py reads it. */
  get version() {
    return `${this.entry.id}-${this.entry.revision}`;
  }

  get pdn() {
    return toPdn(this.entry.header, this.entry.line);
  }

  /** Its latest revision is in the browser's storage. */
  get isKept() {
    return this.#stored === this.entry.revision;
  }

  /** Another tab has changed it or dropped it. */
  get #isTaken() {
    return (drafts.get(this.entry.id)?.revision ?? 0) !== this.#stored;
  }

  /** @param {Partial<Work>} work */
  write(work) {
    if (this.#isTaken) this.fork();
    this.entry = { ...this.entry, ...work, revision: this.entry.revision + 1 };
    if (drafts.put(this.entry.id, { ...this.entry, unsent: true })) this.#stored = this.entry.revision;
  }

  /** It goes on under a new id, so it replaces nothing that is done under the old one from now on. */
  fork() {
    this.entry = { ...this.entry, id: newId(), revision: 0, replaces: [...this.entry.replaces, this.version] };
    this.#stored = 0;
  }

  /** What another tab has made of it stays. */
  drop() {
    if (this.#isTaken) return;
    drafts.remove(this.entry.id);
    this.#stored = 0;
  }

  /**
   * Sends it to the server. It is dropped only if it has not been changed by the time of the answer.
   * @param {string} url
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<any>} The answer, or null if newer work has still to be sent.
   */
  async sendTo(url, fields = {}) {
    const { version } = this;
    const answer = await send(url, { ...fields, pdn: this.pdn, version, replaces: this.entry.replaces.join() });
    if (version !== this.version) return null;
    this.drop();
    return answer;
  }
}

/** @param {Entry} entry */
export function addressOf({ url, id }) {
  const address = new URL(localised(url), location.href);
  address.searchParams.set("draft", id);
  return address.href;
}

/** @param {number} at */
export const describeTime = (at) => new Date(at).toLocaleString(locale, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
