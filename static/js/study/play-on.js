// @ts-check
// The form that starts a game against the AI from the position on the board.

import { opponent, writeFen } from "../board/position.js";

/**
 * The draw count after these turns. A game with no draw rule has none to hand on.
 * @param {{draws: string, quiet?: number}} start
 * @param {{path: number[], captured: number[], before: {pieces: Map<number, {king: boolean}>}}[]} turns
 */
export function drawCountAfter({ draws, quiet = 0 }, turns) {
  if (draws === "none") return 0;
  return turns.reduce((count, { path, captured, before }) => {
    const manMoved = !before.pieces.get(path[0])?.king;
    return captured.length || (manMoved && draws !== "standard") ? 0 : count + 1;
  }, quiet);
}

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
   * @param {number} drawCount
   * @param {string} side
   * @param {boolean} isOver
   */
  offer(position, drawCount, side, isOver) {
    this.#field("fen").value = writeFen(position);
    this.#field("quiet").value = String(drawCount);
    if (!this.#hasChosen) this.side.value = side;
    this.form.querySelector("button")?.toggleAttribute("disabled", isOver);
  }

  /** The form is below the first screen. */
  reveal() {
    this.form.scrollIntoView({ block: "end" });
    this.form.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }
}
