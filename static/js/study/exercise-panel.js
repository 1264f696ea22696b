// @ts-check
// Everything beside an exercise's board. A page has only the buttons that its kind of exercise needs.

import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { showButton } from "../table/buttons.js";
import { showStatus } from "../table/status.js";

/** @typedef {{headline: string, detail?: string, tone?: string, finished?: boolean, actions?: string[]}} Words */

/** @type {Record<string, (place: {number: number, total: number}) => string>} */
const STAGES = {
  step: (place) => gettext("Step {number} of {total}", place),
  moment: (place) => gettext("Moment {number} of {total}", place),
  position: (place) => gettext("Position {number} of {total}", place),
};

export class ExercisePanel {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {Words} words
   * @param {boolean} [aloud]
   */
  say(words, aloud = true) {
    showStatus(this.#find(".status"), /** @type {any} */ ({ ...words, final: words.finished }));
    if (aloud) announce(words.headline, words.detail);
  }

  /**
   * Buttons that stand for each other share a place, so the row never shifts.
   * @param {{isAsking: boolean, finished: boolean, solved: boolean, isLast: boolean}} state
   */
  showButtons({ isAsking, finished, solved, isLast }) {
    const isSkippable = "skippable" in this.root.dataset;
    const hasReplays = Boolean(this.#find("[data-action=replay-played]"));
    const hasSolution = Boolean(this.#find("[data-action=solution]"));
    const shares = solved && Boolean(this.#find("[data-action=share]"));
    const leaves = isLast && (finished || isSkippable);
    /** @type {Record<string, [shown: boolean, available: boolean]>} */
    const buttons = {
      "[data-action=hint]": [!(finished && hasReplays) && !shares, !isAsking && !finished],
      "[data-action=share]": [shares, true],
      "[data-action=solution]": [!finished, !isAsking],
      "[data-action=restart]": [finished || !hasSolution, !isAsking],
      "[data-action=replay-played]": [finished, true],
      "[data-action=replay-better]": [finished, true],
      "[data-action=continue]": [!leaves, finished || (isSkippable && !isAsking)],
      ".onward": [leaves, true],
    };
    for (const [selector, [shown, available]] of Object.entries(buttons)) {
      const button = this.#find(selector);
      if (button) showButton(button, shown, available);
    }
    for (const button of this.root.querySelectorAll(".onward, [data-action=continue]")) button.classList.toggle("primary", finished);
  }

  /**
   * @param {number} done
   * @param {number} total
   * @param {string} [words] Instead of the number of the stage.
   */
  showCount(done, total, words) {
    const label = this.#find(".stage-words");
    if (!label) return;
    Object.assign(this.#find(".stage-count progress") ?? {}, { max: total, value: done });
    setText(label, words ?? "");
  }

  /**
   * @param {number} index
   * @param {number} total
   * @param {boolean} finished
   * @returns {string} Such as "Step 2 of 4", or nothing on a page with no count.
   */
  showStage(index, total, finished) {
    const noun = this.#find(".stage-words")?.dataset.noun;
    const words = noun ? STAGES[noun]({ number: index + 1, total }) : "";
    this.showCount(index + Number(finished), total, words);
    return words;
  }

  /** @param {Record<string, string>} texts For the elements with those `data-progress` names. */
  showProgress(texts) {
    for (const [name, text] of Object.entries(texts)) {
      const place = this.#find(`[data-progress=${name}]`);
      if (place) setText(place, text);
    }
  }

  /** @param {{finished: boolean, result: string, moves: string[]}} feedback */
  showResult({ finished, result, moves }) {
    this.#find(".goal")?.toggleAttribute("hidden", !moves.length); // Until then, the status gives it.
    this.root.toggleAttribute("data-finished", finished);
    this.root.toggleAttribute("data-solved", result === "solved");
    if (result === "solved") this.#find(".done-mark")?.removeAttribute("hidden");
  }

  get hasFinale() {
    return Boolean(this.#find(".finale"));
  }

  showFinale() {
    const finale = /** @type {HTMLElement} */ (this.#find(".finale"));
    finale.hidden = false;
    this.#find(".board")?.setAttribute("inert", "");
    announce(`${finale.querySelector("h2")?.textContent} ${finale.querySelector("p")?.textContent}.`);
  }

  focusOnward() {
    this.#find(".actions .primary:not([hidden])")?.focus({ preventScroll: true });
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement | null}
   */
  #find(selector) {
    return this.root.querySelector(selector);
  }
}
