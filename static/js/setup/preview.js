// @ts-check
// The position in the set-up panel. The referee reads a plain one, and the server any other.

import { rulesets } from "../board/ruleset.js";
import { gettext } from "../i18n.js";

/** @typedef {{fen?: string, legal?: string[], forbidden?: Record<string, string>, error?: string}} Reading */

const TYPING_PAUSE_MS = 250;

export class Preview {
  /** @type {{query: string, reading: Reading | null}} */
  #latest;
  #timer = 0;

  /**
   * @param {string} url
   * @param {Record<string, string>} fields What the page came with,
   * @param {Reading} reading and what the server made of it.
   * @param {() => void} onAnswer
   */
  constructor(url, fields, reading, onAnswer) {
    this.url = url;
    this.onAnswer = onAnswer;
    this.#latest = { query: String(new URLSearchParams(fields)), reading };
  }

  /**
   * Null until it has been read.
   * @param {Record<string, string>} fields
   */
  of(fields) {
    const query = String(new URLSearchParams(fields));
    if (query !== this.#latest.query) {
      this.#latest = { query, reading: null };
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#read(fields), TYPING_PAUSE_MS);
    }
    return this.#latest.reading;
  }

  stop() {
    clearTimeout(this.#timer);
    this.onAnswer = () => {};
  }

  /** @param {Record<string, string>} fields */
  async #read(fields) {
    const asked = this.#latest;
    asked.reading = await import("./plain-position.js").then(({ readPlainPosition }) => readPlainPosition(rulesets, fields)).catch(() => null);
    asked.reading ??= await fetch(`${this.url}?${asked.query}`)
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site cannot be reached, so this position cannot be shown.") }));
    this.onAnswer();
  }
}
