// @ts-check
// Keeps the work on the board: always as a draft in this tab, and for the owner of a saved game on the server too.

import { recall, remember } from "../storage.js";
import { ask } from "./ask.js";

const SETTLE_MS = 700;
const RETRY_MS = 4000;
const VERSIONS_KEPT = 50;

/** @typedef {"unchanged" | "draft" | "saving" | "saved" | "offline" | "refused" | "conflict"} State */

export const newVersion = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Saving {
  /** @type {State} */
  state = "unchanged";
  // Why the server refused.
  refusal = "";
  /** @type {string[]} The version that the server last confirmed, and those sent since. Any of them may be replaced. */
  #versions;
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
    // A game that is still being played has another draft after each move.
    this.key = ["draft", location.pathname, study.ruleset, study.fen, study.is_guided && study.moves.length].join(":");
    this.original = tree.movetext;
    const draft = recall(this.key, null, "sessionStorage");
    this.#versions = [study.version ?? ""];
    if (draft) tree.load(draft.line);
    if (tree.movetext !== this.original) {
      this.#versions = draft.versions;
      this.#schedule();
    } else {
      this.forget();
    }
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("beforeunload", (event) => ["offline", "refused", "conflict"].includes(this.state) && event.preventDefault());
  }

  get pdn() {
    return `${this.study.header}\n\n${this.tree.movetext}`;
  }

  changed() {
    this.#keepDraft();
    this.#schedule();
    this.onState();
  }

  /** For when the work has been saved elsewhere, or is not wanted. */
  forget() {
    clearTimeout(this.#timer);
    [this.state, this.#isDue] = ["unchanged", false];
    remember(this.key, null, "sessionStorage");
  }

  #keepDraft() {
    remember(this.key, { line: this.tree, versions: this.#versions }, "sessionStorage");
  }

  #schedule() {
    if (!this.study.save_url) {
      this.state = this.tree.movetext === this.original ? "unchanged" : "draft";
      return;
    }
    if (this.state !== "offline") this.state = "saving";
    this.#flushIn(SETTLE_MS);
  }

  /** @param {number} milliseconds */
  #flushIn(milliseconds) {
    this.#isDue = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  /** It waits for no earlier request: one that is overtaken is refused, and its answer ignored. */
  async flush() {
    if (!this.#isDue) return;
    this.#isDue = false;
    const [version, replaces] = [newVersion(), this.#versions.join()];
    this.#versions = [...this.#versions.slice(0, VERSIONS_KEPT), version];
    this.#keepDraft();
    const asking = ask(this.study.save_url, { pdn: this.pdn, version, replaces }, { outlivesPage: true });
    /** @type {{code?: string, message: string} | null} */
    const error = await asking.then(() => null, (failure) => failure);
    if (this.#versions.at(-1) !== version) return;
    if (!error) this.#versions = [version];
    else if (error.code) this.#versions.pop();
    if (this.#isDue) return this.#keepDraft();
    if (!error) {
      this.forget();
      this.state = "saved";
    } else if (!error.code || error.code === "too_fast") {
      this.state = "offline";
      this.#flushIn(RETRY_MS);
    } else {
      [this.state, this.refusal] = [error.code === "conflict" ? "conflict" : "refused", error.message];
    }
    this.onState();
  }
}
