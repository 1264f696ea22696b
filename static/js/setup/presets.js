// @ts-check
// What a ballot or a slow clock does to the panel's other choices.

import { setText } from "../dom.js";
import { clockName, daysOf } from "../table/days.js";

export class Presets {
  /** @type {string | null} The draw rule to go back to, unless the player has chosen one since. */
  #usualDraws = null;
  #wasSerious;
  /** The ballot that another choice has switched off. It is chosen again once it is allowed. */
  #dropped = "";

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

  get #clock() {
    const { mode, clock, other_clock: other } = this.fields;
    return mode.value === "friend" ? other.value || clock.value : "";
  }

  get #isSerious() {
    return Boolean(daysOf(this.#clock) || this.fields.opening.value);
  }

  /** Call after every change. */
  apply() {
    this.#limitBallot();
    if (this.#isSerious !== this.#wasSerious) this.#presetDraws();
    this.#wasSerious = this.#isSerious;
    this.#summarise();
  }

  #limitBallot() {
    const { ruleset, fen, opening } = this.fields;
    const allowsBallot = ruleset.value === "american" && !fen.value.trim();
    const wanted = this.#dropped || opening.value;
    this.#dropped = allowsBallot ? "" : wanted;
    for (const radio of /** @type {NodeListOf<HTMLInputElement>} */ (this.form.querySelectorAll("[name=opening]"))) {
      radio.checked = radio.value === (allowsBallot ? wanted : "");
      radio.disabled = Boolean(radio.value) && !allowsBallot;
    }
    this.form.querySelector(".ballot-needs")?.classList.toggle("loss", Boolean(this.#dropped));
  }

  #summarise() {
    const { form, fields } = this;
    const ballot = fields.opening.value === "ballot" ? "Ballot" : fields.opening.value.replaceAll(",", " ");
    // A typed clock is shown only once it is one.
    const clock = /^[\d.]+\+\d+$/.test(this.#clock) || daysOf(this.#clock) ? clockName(this.#clock) : "";
    setText(form.querySelector(".terms"), [clock, ballot].filter(Boolean).map((words) => `${words}.`).join(" "));
    form.querySelector(".if-slow")?.toggleAttribute("hidden", !daysOf(this.#clock));
    form.querySelector(".summary")?.classList.toggle("serious", this.#isSerious);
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
