// @ts-check
// Keeps the work on the board: always as a draft in this browser, and for the owner of a saved game on the server too.

import { pagePath } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { Draft, drafts } from "./draft.js";
import { movetext, toPdn } from "./tree.js";

const SETTLE_MS = 700;
const RETRY_MS = 4000;
const THROTTLED_RETRY_MS = 60_000;

/** @typedef {"unchanged" | "draft" | "unkept" | "saving" | "saved" | "waiting" | "refused" | "conflict"} State */

export class Saving {
  /** @type {State} */
  state = "unchanged";
  // Why the last try failed.
  failure = "";
  #draft;
  #timer = 0;
  #isDue = false;

  /**
   * @param {any} study
   * @param {import("./tree.js").Tree} tree
   * @param {() => void} onState
   */
  constructor(study, tree, onState) {
    this.study = study;
    this.tree = tree;
    this.onState = onState;
    this.original = tree.movetext;
    this.start = [pagePath(), study.ruleset, study.fen].join(" ");
    this.tabKey = `draft-of:${this.start}`;
    const found = this.#findDraft();
    this.#draft = found ? new Draft(found) : this.#newDraft();
    if (found) this.#resume();
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("storage", (event) => this.#hearOtherTab(event));
    addEventListener("beforeunload", (event) => ["unkept", "waiting", "refused", "conflict"].includes(this.state) && event.preventDefault());
  }

  get pdn() {
    return toPdn(this.study.header, this.tree.toJSON());
  }

  /** The drafts that were made on this page before, with those from this position first. */
  get earlier() {
    const own = drafts.list().filter(({ start }) => start.startsWith(`${pagePath()} `));
    return own.sort((one, other) => Number(other.start === this.start) - Number(one.start === this.start));
  }

  /** The one that a link names, or this tab's, or the latest of this game. An empty board opens no other by itself. */
  #findDraft() {
    const address = new URL(location.href);
    const asked = address.searchParams.get("draft");
    address.searchParams.delete("draft");
    if (asked) history.replaceState(null, "", address);
    const own = this.earlier.filter(({ start }) => start === this.start);
    if (asked) return own.find(({ id }) => id === asked);
    // A draft from before the game's latest moves would hide them.
    const current = own.filter(({ moves }) => this.study.save_url || moves === this.study.moves.join(" "));
    const tabs = recall(this.tabKey, null, "sessionStorage");
    return current.find(({ id }) => id === tabs) ?? (this.study.starts_empty ? undefined : current[0]);
  }

  #newDraft() {
    const { header, title, moves, save_url: saveUrl = null, version = "" } = this.study;
    // A bare address opens the game that the visitor plays by then, which may be another.
    const url = pagePath() + (location.search || (pagePath() === "/analysis/" ? `?ruleset=${this.study.ruleset}` : ""));
    return Draft.begin({ line: this.tree.toJSON(), header, title, url, start: this.start, moves: moves.join(" "), saveUrl }, version);
  }

  #resume() {
    this.tree.load(this.#draft.entry.line);
    if (this.study.save_url && this.tree.movetext === this.original) return this.forget();
    remember(this.tabKey, this.#draft.entry.id, "sessionStorage");
    this.#schedule();
  }

  changed() {
    this.#write();
    if (!this.study.save_url && this.tree.movetext === this.original) this.forget();
    else this.#schedule();
    this.onState();
  }

  /** For when the work has been saved elsewhere, or is not wanted. */
  forget() {
    clearTimeout(this.#timer);
    [this.state, this.#isDue] = ["unchanged", false];
    this.#draft.drop();
    this.#draft = this.#newDraft();
  }

  #write() {
    this.#draft.write({ line: this.tree.toJSON() });
    remember(this.tabKey, this.#draft.entry.id, "sessionStorage");
  }

  /** @param {StorageEvent} event If it has changed this tab's draft, what is on this board becomes a draft of its own. */
  #hearOtherTab({ key, newValue }) {
    const { id, line } = this.#draft.entry;
    if (key !== drafts.prefix + id || !newValue || ["unchanged", "saved"].includes(this.state)) return;
    if (movetext(JSON.parse(newValue).line) === movetext(line)) return;
    this.#draft.fork();
    this.changed();
  }

  #schedule() {
    if (!this.study.save_url) {
      this.state = this.#draft.isKept ? "draft" : "unkept";
      return;
    }
    if (this.state !== "waiting") this.state = "saving";
    this.#flushIn(SETTLE_MS);
  }

  /** @param {number} milliseconds */
  #flushIn(milliseconds) {
    this.#isDue = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  /** It waits for no earlier request. One that is overtaken changes nothing, and its answer is ignored. */
  async flush() {
    if (!this.#isDue) return;
    this.#isDue = false;
    const { version } = this.#draft;
    /** @type {{code?: string, message: string} | null} */
    const error = await this.#draft.sendTo(this.study.save_url).then(() => null, (failure) => failure);
    if (version !== this.#draft.version) return;
    this.failure = error?.message ?? "";
    if (!error) {
      this.state = "saved";
    } else if (!error.code || error.code === "too_fast") {
      this.state = "waiting";
      this.#flushIn(error.code ? THROTTLED_RETRY_MS : RETRY_MS);
    } else {
      this.state = error.code === "conflict" ? "conflict" : "refused";
    }
    this.onState();
  }

  /**
   * However often it is tried, a draft makes one game, which ends up with all that is on the board.
   * @param {string} url
   * @param {Record<string, unknown>} fields
   * @returns {Promise<{url: string, collection: string}>}
   */
  async saveAsNew(url, fields) {
    for (let hasForked = false; ; ) {
      this.#write();
      try {
        const answer = await this.#draft.sendTo(url, fields);
        if (!answer) continue;
        this.forget();
        return answer;
      } catch (error) {
        const isGameTaken = ["conflict", "not_found"].includes(/** @type {any} */ (error).code);
        if (!isGameTaken || hasForked) {
          this.#schedule();
          this.onState();
          throw error;
        }
        // The game that an earlier try made has been changed or deleted since.
        this.#draft.drop();
        this.#draft.fork();
        hasForked = true;
      }
    }
  }
}
