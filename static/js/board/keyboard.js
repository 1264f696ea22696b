// The board is one tab stop; the arrow keys move within it, and Enter or Space clicks.

import { place, squareAt } from "./ruleset.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function listenToKeys(drawing, { cancel, signal }) {
  drawing.root.addEventListener("focusin", ({ target }) => {
    for (const button of drawing.squares.values()) button.tabIndex = button === target ? 0 : -1;
  }, { signal });

  drawing.root.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const from = place(Number(event.target.dataset.square), drawing.bottom);
    // Up and down zigzag within a pair of columns, since the square straight ahead is light.
    const row = from.row + down;
    const column = down ? from.column ^ 1 : from.column + 2 * right;
    drawing.squares.get(squareAt(row, column, drawing.bottom))?.focus();
  }, { signal });

  document.addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), { signal });
}
