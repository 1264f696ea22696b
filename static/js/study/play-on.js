// @ts-check
// The form that starts a game against the AI from the position on the board.

import { opponent } from "../board/position.js";

export class PlayOn {
  // Until the visitor chooses a side, it follows the board.
  #hasChosen = false;
  #start = { fen: "", quiet: 0 };

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.side = /** @type {HTMLSelectElement} */ (form.querySelector(".play-side"));
    this.side.addEventListener("change", () => (this.#hasChosen = true));
    form.addEventListener("submit", () => {
      const side = this.side.value;
      for (const [name, value] of Object.entries({ ...this.#start, [side]: "human", [opponent(side)]: "ai" })) form[name].value = value;
    });
  }

  /**
   * @param {import("../rules/state.js").State} state
   * @param {string} side
   * @param {boolean} isOver
   */
  offer({ fen, quiet, quietLimit }, side, isOver) {
    this.#start = { fen, quiet: quietLimit ? quiet : 0 };
    if (!this.#hasChosen) this.side.value = side;
    this.form.querySelector("button")?.toggleAttribute("disabled", isOver);
  }

  /** The form is below the first screen. */
  reveal() {
    this.form.scrollIntoView({ block: "end" });
    this.form.querySelector("button")?.focus({ preventScroll: true });
  }
}
