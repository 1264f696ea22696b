// @ts-check
// The form that starts a game against the AI from the position on the board.

import { opponent } from "../board/position.js";

/** @typedef {() => Promise<{fen: string, quiet: number}>} AskStart Only the server knows a position's draw count. */

export class PlayOn {
  // Until the visitor chooses a side, it follows the board.
  #hasChosen = false;
  /** @type {AskStart | undefined} */
  #askStart;

  /**
   * @param {HTMLFormElement} form
   * @param {(error: Error) => void} onFailure
   */
  constructor(form, onFailure) {
    this.form = form;
    this.side = /** @type {HTMLSelectElement} */ (form.querySelector(".play-side"));
    this.side.addEventListener("change", () => (this.#hasChosen = true));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const side = this.side.value;
      this.#askStart?.().then(({ fen, quiet }) => this.#send({ fen, quiet, [side]: "human", [opponent(side)]: "ai" }), onFailure);
    });
  }

  /**
   * @param {AskStart} askStart
   * @param {string} side
   * @param {boolean} isOver
   */
  offer(askStart, side, isOver) {
    this.#askStart = askStart;
    if (!this.#hasChosen) this.side.value = side;
    this.form.querySelector("button")?.toggleAttribute("disabled", isOver);
  }

  /** The form is below the first screen. */
  reveal() {
    this.form.scrollIntoView({ block: "end" });
    this.form.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Record<string, unknown>} fields */
  #send(fields) {
    for (const [name, value] of Object.entries(fields)) this.form[name].value = value;
    this.form.submit();
  }
}
