// The list of moves and the buttons that step through it.

import { element, onActions, setAvailable } from "../dom.js";

export class MoveList {
  #length = 0;
  #shown = 0;
  #signature = "";

  /** `onStep(ply)` is asked to show the position after that many moves. */
  constructor(root, onStep, signal = undefined) {
    this.box = root.querySelector(".move-list");
    this.list = this.box.querySelector("ol");
    this.root = root;
    const step = (ply) => ply >= 0 && ply <= this.#length && ply !== this.#shown && onStep(ply);
    const steps = {
      first: () => step(0),
      back: () => step(this.#shown - 1),
      forward: () => step(this.#shown + 1),
      latest: () => step(this.#length),
    };
    onActions(root, { ...steps, jump: (button) => step(Number(button.dataset.ply)) });
    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || event.metaKey) return;
      if (event.target.closest("input, select, textarea, dialog")) return;
      ({ ArrowLeft: steps.back, ArrowRight: steps.forward })[event.key]?.();
    }, { signal });
  }

  /** `decorate(button, ply)` may add to a move's button. */
  show(turns, shown, decorate = null) {
    const signature = turns.map(({ move }) => move).join();
    const changed = signature !== this.#signature || shown !== this.#shown;
    if (signature !== this.#signature) this.#build(turns);
    [this.#signature, this.#length, this.#shown] = [signature, turns.length, shown];
    for (const button of this.list.querySelectorAll("button")) {
      const ply = Number(button.dataset.ply);
      button.ariaCurrent = ply === shown ? "step" : null;
      // One tab stop, however long the game.
      button.tabIndex = ply === Math.max(shown, 1) ? 0 : -1;
      decorate?.(button, ply);
    }
    const available = { first: shown > 0, back: shown > 0, forward: shown < turns.length, latest: shown < turns.length };
    for (const [action, on] of Object.entries(available)) {
      setAvailable(this.root.querySelector(`[data-action=${action}]`), on);
    }
    if (changed) this.scrollToShown();
  }

  /** Not by scrollIntoView, which would move the page as well. */
  scrollToShown() {
    const { offsetTop = 0, offsetLeft = 0 } = this.list.querySelector("[aria-current]") ?? {};
    this.box.scrollTo(offsetLeft - this.box.clientWidth / 2, offsetTop - this.box.clientHeight / 2);
  }

  #build(turns) {
    const rows = [];
    turns.forEach(({ move, side }, index) => {
      if (side === "red" || !rows.length) rows.push(element("li", {}, element("span", {}, `${rows.length + 1}.`)));
      const attributes = { type: "button", "data-action": "jump", "data-ply": index + 1, "data-side": side };
      rows.at(-1).append(element("button", attributes, move));
    });
    this.list.replaceChildren(...rows);
  }
}
