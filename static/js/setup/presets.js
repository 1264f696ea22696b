// @ts-check
// What a ruleset, a ballot or a slow clock does to the panel's other choices.

import { ruleset } from "../board/ruleset.js";
import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { daysAMove } from "../table/days.js";

export class Presets {
  /** @type {string | null} The draw rule to go back to, unless the player has chosen one since. */
  #usualDraws = null;
  #wasPreset;
  /** The ballot that another choice has switched off. It is chosen again once it is allowed. */
  #dropped = "";

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.fields = /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (form.elements));
    // A draw rule that a link gave, or that came back with a refused form, stands.
    this.#wasPreset = "keepsDraws" in form.dataset && this.#isSerious;
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "draws") this.#usualDraws = null;
    });
  }

  get #clock() {
    const { mode, clock, other_clock: other, ai_clock: againstAi, red, black } = this.fields;
    if (mode.value === "friend") return other.value || clock.value;
    return [red.value, black.value].includes("ai") ? againstAi.value : "";
  }

  /** The clock may have been typed, so only its text can tell. */
  get #isSlow() {
    return /^\s*0*[1-9]\d* *[djgд]/i.test(this.#clock);
  }

  get #isSerious() {
    return this.#isSlow || Boolean(this.fields.opening.value);
  }

  /** Call after every change. */
  apply() {
    this.#limitBallot();
    if (this.#isSerious !== this.#wasPreset) this.#presetDraws();
    this.#wasPreset = this.#isSerious;
    this.#summarise();
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {NodeListOf<HTMLInputElement>} */ (this.form.querySelectorAll(selector));
  }

  #limitBallot() {
    const { fen, opening } = this.fields;
    const allowsBallot = ruleset.has_ballots && !fen.value.trim();
    const wanted = this.#dropped || opening.value;
    this.#dropped = allowsBallot ? "" : wanted;
    for (const radio of this.#all("[name=opening]")) {
      radio.checked = radio.value === (allowsBallot ? wanted : "");
      radio.disabled = Boolean(radio.value) && !allowsBallot;
    }
    this.form.querySelector(".ballot-needs")?.classList.toggle("loss", Boolean(this.#dropped));
  }

  #summarise() {
    const { form, fields } = this;
    const ballot = fields.opening.value === "ballot" ? gettext("Ballot") : fields.opening.value.replaceAll(",", " ");
    // A typed clock is shown only once it is one.
    const clock = this.#isSlow ? daysAMove(this.#clock) : this.#clock.match(/^[\d.]+\+\d+$/)?.[0];
    setText(form.querySelector(".terms"), [clock, ballot].filter(Boolean).map((words) => `${words}.`).join(" "));
    form.querySelector(".if-slow")?.toggleAttribute("hidden", !this.#isSlow);
    form.querySelector(".summary")?.classList.toggle("serious", this.#isSerious || (fields.mode.value === "screen" && Boolean(clock)));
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
