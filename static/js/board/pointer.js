// Mouse and touch. A press becomes a drag only past a few pixels, so clicks and drags coexist.

import { ruleset, squareAt } from "./ruleset.js";

const DRAG_THRESHOLD_PX = 6;
// In squares.
const DROP_MARGIN = 0.25;
// A smaller square borrows the difference from the light squares around it.
const FINGER_PX = 44;
// Long enough that a player who hesitates over a piece still drags it.
const LONG_PRESS_MS = 600;

/**
 * `choose(square, isRepeat)` for a click, `lift(square)` as a drag begins, `drop(from, to, trail)` as it ends.
 * With `sketch`, the right button or a long press draws: `sketch.show(path)` meanwhile, and `sketch.finish(path)` at the end.
 */
export function listenToPointer(drawing, { choose, lift, drop, sketch, signal }) {
  const { root } = drawing;
  let press = null;
  let dragged = false;
  // A tap's click comes after the finger has left, and by then the board may have moved.
  let tapped = 0;
  let lastClicked = null;

  const listen = (target, type, listener, options) => target.addEventListener(type, listener, { signal, ...options });

  function cellUnder({ clientX, clientY }) {
    const box = root.getBoundingClientRect();
    return [clientY - box.top, clientX - box.left].map((offset) => ((offset - root.clientLeft) / root.clientWidth) * ruleset.size);
  }

  function squareUnder(event) {
    const [row, column] = cellUnder(event).map(Math.floor);
    return squareAt(row, column, drawing.bottom);
  }

  // The square under the pointer, or else those within the margin.
  function squaresNear(event, margin) {
    const [row, column] = cellUnder(event);
    const nudges = [[0, 0], [0, margin], [0, -margin], [margin, 0], [-margin, 0]];
    const near = nudges.map(([down, right]) => squareAt(Math.floor(row + down), Math.floor(column + right), drawing.bottom));
    return near[0] ? [near[0]] : near.filter(Boolean);
  }

  const isMarked = (marks) => (square) => drawing.squares.get(square).matches(marks);

  // A piece let go just over the edge of a dark square was meant for it.
  function squareNear(event) {
    return squareUnder(event) || (squaresNear(event, DROP_MARGIN).find(isMarked(".next, .end")) ?? 0);
  }

  function squareTouched(event) {
    const near = squaresNear(event, Math.max(0, ((FINGER_PX * ruleset.size) / root.clientWidth - 1) / 2));
    return near.find(isMarked(".next, .end")) ?? near.find(isMarked(".movable")) ?? near[0] ?? 0;
  }

  function hover(square) {
    for (const [number, button] of drawing.squares) {
      button.classList.toggle("hover", number === square && button.matches(".next, .end"));
    }
  }

  // By the events' own times, since a busy page hears of them late.
  const isSketch = ({ timeStamp }) => !press.piece && timeStamp >= press.sketchesAt;
  const pathTo = (square) => [...new Set([press.square, square])];

  function release() {
    clearTimeout(press.timer);
    sketch?.show(null);
    press.piece?.classList.remove("dragged");
    press.piece?.style.removeProperty("translate");
    press = null;
    hover(null);
  }

  listen(root, "pointerdown", (event) => {
    const isRightButton = sketch && event.button === 2;
    if (!event.isPrimary || (event.button !== 0 && !isRightButton)) return;
    if (press) release();
    [dragged, tapped] = [false, 0];
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, square: squareTouched(event), trail: [], sketchesAt: Infinity };
    if (isRightButton) press.sketchesAt = 0;
    else if (event.pointerType !== "mouse" && press.square && sketch?.mayStart()) {
      press.sketchesAt = event.timeStamp + LONG_PRESS_MS;
      press.timer = setTimeout(() => press.piece || sketch.show([press.square]), LONG_PRESS_MS);
    }
  });

  listen(root, "contextmenu", (event) => sketch && event.preventDefault());

  listen(window, "pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    if (!press.piece) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_THRESHOLD_PX) return;
      if (press.square && isSketch(event)) {
        dragged = true;
        return sketch.show(pathTo(squareTouched(event) || press.square));
      }
      sketch?.show(null);
      if (!press.square || !lift(press.square)) return release();
      dragged = true;
      press.piece = drawing.pieceOn(press.square);
      press.piece.classList.add("dragged");
    }
    const home = drawing.squares.get(press.square).getBoundingClientRect();
    const [x, y] = [event.clientX - home.left - home.width / 2, event.clientY - home.top - home.height / 2];
    const [square, near] = [squareUnder(event), squareNear(event)];
    if (square && square !== (press.trail.at(-1) ?? press.square)) press.trail.push(square);
    // All is measured before anything is changed, or the browser would work out its styles twice.
    press.piece.style.translate = `${x}px ${y}px`;
    hover(near);
  });

  listen(window, "pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { piece, square, trail } = press;
    if (isSketch(event)) {
      const path = pathTo(squareTouched(event));
      dragged = true;
      release();
      return path.every(Boolean) && sketch.finish(path);
    }
    const target = squareNear(event);
    release();
    if (target && target !== (trail.at(-1) ?? square)) trail.push(target);
    if (piece) drop(square, target, trail);
    else tapped = square;
  });

  // Or Chrome takes a quick drag for a fling, and the next tap anywhere only stops that.
  listen(root, "touchmove", (event) => dragged && event.cancelable && event.preventDefault(), { passive: false });

  listen(window, "pointercancel", () => press && release());

  // Keyboards and screen readers click too, with a `detail` of 0.
  listen(root, "click", (event) => {
    if (dragged && event.detail > 0) return;
    const clicked = Number(event.target.closest("[data-square]")?.dataset.square);
    const square = (event.detail > 0 ? tapped || clicked || squareTouched(event) : clicked) || null;
    tapped = 0;
    choose(square, event.detail > 1 && square === lastClicked);
    lastClicked = square;
  });
}
