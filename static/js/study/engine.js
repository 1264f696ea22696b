// The server's search of positions. One question is out at a time, always about the latest position.

import { ask, pause } from "./ask.js";

const SETTLE_MS = 300;

export class Engine {
  #known = new Map();
  #wanted = null;
  #isAsking = false;

  constructor(url, onAnswer) {
    this.url = url;
    this.onAnswer = onAnswer;
  }

  /** What is known so far: nothing, then `line` and `assessment`, or `failure`. */
  about(question) {
    const key = (this.#wanted = JSON.stringify(question));
    if (!this.#isAsking && !this.#known.has(key)) this.#inquire(key, question);
    return this.#known.get(key) ?? {};
  }

  forgetFailures() {
    for (const [key, { failure }] of this.#known) if (failure) this.#known.delete(key);
  }

  async #inquire(key, question) {
    this.#isAsking = true;
    // Someone who is stepping through a game does not want a search of every position on the way.
    await pause(SETTLE_MS);
    if (key === this.#wanted) this.#known.set(key, await ask(this.url, question).catch((error) => ({ failure: error.message })));
    this.#isAsking = false;
    this.onAnswer();
  }
}
