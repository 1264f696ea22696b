// @ts-check
// The form that starts a game against the AI from the position on the board.

import { opponent, writeFen } from "../board/position.js";

export class PlayOn {
  // Until the visitor chooses a side, it follows the board.
  #hasChosen = false;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.side = /** @type {HTMLSelectElement} */ (form.querySelector(".play-side"));
    this.side.addEventListener("change", () => (this.#hasChosen = true));
    form.addEventListener("submit", () => {
      this.#field(this.side.value).value = "human";
      this.#field(opponent(this.side.value)).value = "ai";
    });
  }

  /**
   * @param {any} position
   * @param {string} side
   * @param {boolean} isOver
   */
  offer(position, side, isOver) {
    this.#field("fen").value = writeFen(position);
    if (!this.#hasChosen) this.side.value = side;
    this.form.querySelector("button")?.toggleAttribute("disabled", isOver);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }
}
