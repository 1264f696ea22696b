// The board is always drawn in its final state first; animations only show how it got there.
// They change only transforms and opacity, so that the browser need not paint again.

import { element } from "../dom.js";
import { playMove } from "../table/sound.js";
import { pieceElement } from "./drawing.js";
import { place } from "./ruleset.js";

const HOP_MS = 230;
const DROP_MS = 70;
const SETTLE_MS = 130;
const LEAVE_MS = 260;
const CROWN_MS = 260;
const SPARKLE_MS = 650;
// With reduced motion nothing travels, but the hops can still be counted by ear.
const STILL_HOP_MS = 110;
const JUMPED_OPACITY = 0.4;
// How large a piece looks when it is in the air. board.css has the same for one that is dragged.
const HEIGHT = { step: 1.12, jump: 1.3, dragged: 1.22 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A crowning is left to finish, as it hides nothing. */
export function stopAnimations(drawing) {
  for (const piece of drawing.root.querySelectorAll(".moving, .leaving")) {
    for (const animation of piece.getAnimations()) animation.finish();
  }
}

// `tidy` runs however the animation ends, even if it cannot start, so the board is left in its true state.
function run(node, frames, timing, tidy = () => {}) {
  try {
    node.animate(frames, timing).finished.then(tidy, tidy);
  } catch (error) {
    tidy();
    console.warn("An animation failed:", error);
  }
}

// When the piece touches the board after each hop. One that was dragged has only to fall.
function landingsOf(path) {
  if (reducedMotion.matches) return path.length > 1 ? path.slice(1).map((_, hop) => hop * STILL_HOP_MS) : [0];
  return path.length > 1 ? path.slice(1).map((_, hop) => (hop + 1) * HOP_MS) : [DROP_MS];
}

// Carries the piece that stands at the end of `path` along it.
function carry(drawing, path, isCapture) {
  const piece = drawing.pieceOn(path.at(-1));
  if (reducedMotion.matches || !piece) return;
  const landings = landingsOf(path);
  const duration = landings.at(-1) + SETTLE_MS;
  const end = place(path.at(-1), drawing.bottom);
  const places = path.map((square) => {
    const { row, column } = place(square, drawing.bottom);
    return { translate: `${(column - end.column) * 100}% ${(row - end.row) * 100}%`, easing: "cubic-bezier(0.4, 0, 0.5, 1)" };
  });
  const arcs = landings.flatMap((at) => [
    { scale: 1, offset: (at - HOP_MS) / duration, easing: "ease-out" },
    { scale: isCapture ? HEIGHT.jump : HEIGHT.step, offset: (at - HOP_MS / 2) / duration, easing: "ease-in" },
  ]);
  const flight = path.length > 1 ? arcs : [{ scale: HEIGHT.dragged, easing: "ease-in" }];
  piece.classList.add("moving");
  if (path.length > 1) run(piece, places, landings.at(-1));
  run(piece, [...flight, { scale: 0.95, offset: landings.at(-1) / duration, easing: "ease-out" }, { scale: 1 }], duration, () => piece.classList.remove("moving"));
}

/** Shows and sounds part of a capture, while the player is still choosing the rest. */
export function animateHops(drawing, path) {
  carry(drawing, path, true);
  playMove({ landings: landingsOf(path), captures: true, crownedAt: null });
}

/** Shows and sounds a turn from `applyMove`, of which the player has already shown `hopsShown` hops. */
export function animateTurn(drawing, turn, hopsShown) {
  const path = turn.path.slice(hopsShown);
  const [landings, captures] = [landingsOf(path), turn.captured.length > 0];
  const landedAt = landings.at(-1);
  playMove({ landings, captures, crownedAt: turn.crowned ? landedAt + CROWN_MS : null });
  if (reducedMotion.matches) return;
  carry(drawing, path, captures);
  turn.captured.forEach((square, hop) => take(drawing, turn, square, hop < hopsShown ? null : landings[hop - hopsShown] - HOP_MS / 2, landedAt));
  if (turn.crowned) crown(drawing, turn.path.at(-1), landedAt);
}

// A piece pales when it is jumped, and is lifted off with the others, toward its captor, when the move ends.
function take(drawing, turn, square, jumpedAt, landedAt) {
  const ghost = pieceElement(turn.before.pieces.get(square));
  ghost.classList.add("leaving");
  drawing.squares.get(square).append(ghost);
  const duration = landedAt + LEAVE_MS;
  const isLast = square === turn.captured.at(-1);
  const opacity = isLast ? 1 : JUMPED_OPACITY;
  const rest = { translate: "0 0", scale: 1, opacity };
  const jumped = jumpedAt === null ? [rest] : [{ ...rest, opacity: 1 }, { ...rest, opacity: 1, offset: jumpedAt / duration }, { ...rest, scale: 0.88, offset: (jumpedAt + HOP_MS / 3) / duration }];
  const gone = { translate: `0 ${turn.side === drawing.bottom ? 45 : -45}%`, scale: 1.3, opacity: 0 };
  run(ghost, [...jumped, { ...rest, offset: landedAt / duration, easing: "ease-out" }, gone], duration, () => ghost.remove());
}

// The piece arrives as a man. The king then drops onto it, and sparks fly.
function crown(drawing, square, landedAt) {
  const piece = drawing.pieceOn(square);
  if (!piece) return;
  const [man, sparks] = [element("span", { class: "disc" }), element("span", { class: "sparks" })];
  piece.append(sparks, man);
  const falling = [
    { translate: "0 -55%", scale: 1.7, opacity: 0, easing: "ease-in" },
    { opacity: 1, offset: 0.5 },
    { translate: "0 0", scale: 1, opacity: 1 },
  ];
  run(piece, falling, { pseudoElement: "::after", delay: landedAt, duration: CROWN_MS, fill: "backwards" }, () => man.remove());
  const flying = [{ scale: 0.4, opacity: 1 }, { opacity: 1, offset: 0.75 }, { scale: 1, rotate: "20deg", opacity: 0 }];
  run(sparks, flying, { delay: landedAt + CROWN_MS, duration: SPARKLE_MS, easing: "ease-out" }, () => sparks.remove());
}
