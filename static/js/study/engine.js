// What the server says about positions. Legal moves and searches are asked for apart, so that no move waits for a search.
// One question of each kind is out at a time, always about the latest position.

import { ask, lookUp, pause } from "./ask.js";

const SETTLE_MS = 300;

export class Engine {
  #known = new Map();
  #wanted = null;
  #asking = new Set();

  constructor(url, onAnswer) {
    this.url = url;
    this.onAnswer = onAnswer;
  }

  /** What is known so far: nothing, then `legal` and `outcome`, then `line` and `assessment`, or `failure`. */
  about(question) {
    this.#wanted = question;
    const known = this.#known.get(JSON.stringify(question)) ?? {};
    const kind = known.legal ? "search" : "moves";
    if (!this.#asking.has(kind) && isOpen(known)) this.#inquire(kind, question, known);
    return known;
  }

  forgetFailures() {
    for (const [key, { failure }] of this.#known) if (failure) this.#known.delete(key);
  }

  async #inquire(kind, question, known) {
    this.#asking.add(kind);
    const key = JSON.stringify(question);
    // Someone who is stepping through a game does not want a search of every position on the way.
    if (kind === "search") await pause(SETTLE_MS);
    if (key === JSON.stringify(this.#wanted)) {
      const asking = (kind === "search" ? ask : lookUp)(this.url, question);
      this.#known.set(key, await asking.catch((error) => ({ ...known, failure: error.message })));
    }
    this.#asking.delete(kind);
    this.onAnswer();
  }
}

const isOpen = ({ line, outcome, failure }) => !(line || outcome || failure);
