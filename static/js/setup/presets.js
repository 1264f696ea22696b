// @ts-check
// What a ballot or a slow clock does to the panel's other choices.

import { setText } from "../dom.js";
import { clockName, daysOf } from "../table/days.js";

export class Presets {
  /** @type {string | null} The draw rule to go back to, unless the player has chosen one since. */
  #usualDraws = null;
  #wasSerious;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.fields = /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (form.elements));
    // A draw rule that a link gave, or that came back with a refused form, stands.
    this.#wasSerious = "keepsDraws" in form.dataset && this.#isSerious;
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "draws") this.#usualDraws = null;
    });
  }

  get #slowClock() {
    const { mode, clock, other_clock: other } = this.fields;
    const chosen = other.value || clock.value;
    return mode.value === "friend" && daysOf(chosen) ? chosen : null;
  }

  get #isSerious() {
    return Boolean(this.#slowClock || this.fields.opening.value);
  }

  /** Call after every change. */
  apply() {
    const { ruleset, fen, opening } = this.fields;
    const allowsBallot = ruleset.value === "american" && !fen.value.trim();
    const [free, ...ballots] = /** @type {NodeListOf<HTMLInputElement>} */ (this.form.querySelectorAll("[name=opening]"));
    if (!allowsBallot) free.checked = true;
    for (const radio of ballots) radio.disabled = !allowsBallot;
    if (this.#isSerious !== this.#wasSerious) this.#presetDraws();
    this.#wasSerious = this.#isSerious;

    setText(this.form.querySelector(".slow-clock"), `${clockName(this.#slowClock)}.`);
    for (const part of this.form.querySelectorAll(".slow-clock, .if-slow")) part.toggleAttribute("hidden", !this.#slowClock);
    this.form.querySelector(".with-ballot")?.toggleAttribute("hidden", !opening.value);
    // A ballot is always American, and a phone has no room to say both.
    this.form.querySelector(".summary [data-ruleset=american]")?.toggleAttribute("hidden", Boolean(opening.value));
  }

  #presetDraws() {
    const { draws, remember } = this.fields;
    const usual = this.#usualDraws;
    this.#usualDraws = this.#isSerious ? draws.value : null;
    draws.value = this.#isSerious ? "tournament" : (usual ?? draws.value);
    // The player did not choose it, so it is not remembered for their next game.
    if (this.#isSerious) remember.value = remember.value.replace("draws", "");
  }
}
