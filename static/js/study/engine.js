// What the server says about positions. One question is out at a time, always about the latest position.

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

  /** What is known so far: nothing, then `legal` and `outcome`, then `line` and `assessment`, or `failure`. */
  about(question) {
    this.#wanted = question;
    const known = this.#known.get(JSON.stringify(question)) ?? {};
    if (!this.#isAsking && isOpen(known)) this.#inquire();
    return known;
  }

  forgetFailures() {
    for (const [key, { failure }] of this.#known) if (failure) this.#known.delete(key);
  }

  async #inquire() {
    this.#isAsking = true;
    const question = this.#wanted;
    const key = JSON.stringify(question);
    const known = this.#known.get(key) ?? {};
    // Someone who is stepping through a game does not want a search of every position on the way.
    if (known.legal) await pause(SETTLE_MS);
    if (key === JSON.stringify(this.#wanted)) {
      const asking = ask(this.url, { ...question, think: known.legal ? "on" : "" });
      this.#known.set(key, await asking.catch((error) => ({ ...known, failure: error.message })));
    }
    this.#isAsking = false;
    this.onAnswer();
  }
}

const isOpen = ({ line, outcome, failure }) => !(line || outcome || failure);
