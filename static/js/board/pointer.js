// Mouse and touch. A press becomes a drag only past a few pixels, so clicks and drags coexist.

import { squareAt } from "./geometry.js";

const DRAG_THRESHOLD_PX = 6;

/** `choose(square)` for a click, `lift(square)` as a drag begins, `drop(square, trail)` as it ends. */
export function listenToPointer(drawing, { choose, lift, drop }) {
  const { root } = drawing;
  let press = null;
  let dragged = false;

  function squareUnder({ clientX, clientY }) {
    const box = root.getBoundingClientRect();
    const cell = (offset) => Math.floor(((offset - root.clientLeft) / root.clientWidth) * 8);
    return squareAt(cell(clientY - box.top), cell(clientX - box.left), drawing.bottom);
  }

  function hover(square) {
    for (const [number, button] of drawing.squares) {
      button.classList.toggle("hover", number === square && button.matches(".next, .end"));
    }
  }

  function release() {
    press.piece?.classList.remove("dragged");
    press.piece?.style.removeProperty("transform");
    press = null;
    hover(null);
  }

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    if (press) release();
    dragged = false;
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, square: squareUnder(event), trail: [] };
  });

  window.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    if (!press.piece) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_THRESHOLD_PX) return;
      if (!press.square || !lift(press.square)) return release();
      dragged = true;
      press.piece = drawing.pieceOn(press.square);
      press.piece.classList.add("dragged");
    }
    const home = drawing.squares.get(press.square).getBoundingClientRect();
    const [x, y] = [event.clientX - home.left - home.width / 2, event.clientY - home.top - home.height / 2];
    press.piece.style.transform = `translate(${x}px, ${y}px) scale(1.12)`;
    const square = squareUnder(event);
    if (square && square !== (press.trail.at(-1) ?? press.square)) press.trail.push(square);
    hover(square);
  });

  window.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { piece, trail } = press;
    release();
    if (piece) drop(squareUnder(event), trail);
  });

  window.addEventListener("pointercancel", () => press && release());

  // Keyboards and screen readers click too, with a `detail` of 0.
  root.addEventListener("click", (event) => {
    if (dragged && event.detail > 0) return;
    choose(Number(event.target.closest("[data-square]")?.dataset.square) || null);
  });
}
