// Puts a position and a selection on the screen.

import { inColours } from "../colours.js";
import { element, svgElement } from "../dom.js";
import { SQUARES, place } from "./geometry.js";
import { jumpedSquares } from "./position.js";

export function pieceElement({ side, king }) {
  return element("span", { class: "piece", "data-piece": `${side}-${king ? "king" : "man"}` });
}

export class Drawing {
  constructor(root) {
    this.root = root;
    this.squares = new Map(
      SQUARES.map((square) => [
        square,
        element("button", { type: "button", class: "square", "data-square": square, tabindex: -1 }),
      ]),
    );
    this.marks = svgElement("svg", { class: "board-marks", viewBox: "0 0 8 8", "aria-hidden": "true" });
  }

  /** The squares go in reading order, for screen readers that walk the page. */
  orient(bottom) {
    if (bottom === this.bottom) return;
    this.bottom = this.root.dataset.bottom = bottom;
    for (const [square, button] of this.squares) {
      const { row, column } = place(square, bottom);
      button.style.gridArea = `${row + 1} / ${column + 1}`;
    }
    const buttons = [...this.squares.values()];
    this.root.replaceChildren(...(bottom === "red" ? buttons.reverse() : buttons), this.marks);
  }

  pieceOn(square) {
    return this.squares.get(square).querySelector(".piece:not(.leaving)");
  }

  draw({ position, lastPath, arrows }, selection) {
    const { path, head, nextHops, ends } = selection;
    const pieces = new Map(position.pieces);
    if (path.length > 1) {
      pieces.delete(path[0]);
      pieces.set(head, position.pieces.get(path[0]));
    }
    const jumped = jumpedSquares(position, path);
    for (const [square, button] of this.squares) {
      const flags = {
        last: lastPath.includes(square),
        movable: selection.movable.has(square),
        "must-capture": selection.mustCapture && path.length < 2 && selection.movable.has(square),
        selected: square === head,
        next: nextHops.has(square),
        end: ends.has(square),
      };
      for (const [name, on] of Object.entries(flags)) button.classList.toggle(name, on);
      button.setAttribute("aria-label", describe(square, pieces.get(square), flags));
      this.#putPiece(square, pieces.get(square), jumped.includes(square));
    }
    const routes = selection.mustCapture ? selection.routes : [];
    this.marks.replaceChildren(
      ...routes.map((route) => svgElement("polyline", { class: "route", points: this.#centres(route.path) })),
      ...arrows.map((arrow) => this.#arrow(arrow)),
    );
  }

  // A piece that stays keeps its element, and with it any drag or animation.
  #putPiece(square, piece, jumped) {
    const [current, wanted] = [this.pieceOn(square), piece && pieceElement(piece)];
    if (current?.dataset.piece !== wanted?.dataset.piece) {
      current?.remove();
      if (wanted) this.squares.get(square).append(wanted);
    }
    this.pieceOn(square)?.classList.toggle("jumped", jumped);
  }

  #centres(path) {
    return path.map((square) => place(square, this.bottom)).map(({ row, column }) => [column + 0.5, row + 0.5]);
  }

  #arrow({ path, style = "" }) {
    const points = this.#centres(path);
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const [right, down] = [0.13 * Math.sign(x - fromX), 0.13 * Math.sign(y - fromY)];
    const [baseX, baseY] = [x - 2 * right, y - 2 * down];
    const head = [x, y, baseX + 1.3 * down, baseY - 1.3 * right, baseX - 1.3 * down, baseY + 1.3 * right];
    return svgElement(
      "g",
      { class: `arrow ${style}` },
      svgElement("polyline", { points: [...points.slice(0, -1), [baseX, baseY]] }),
      svgElement("polygon", { points: head }),
    );
  }
}

function describe(square, piece, flags) {
  const words = [`Square ${square}`, piece ? inColours(`${piece.side} ${piece.king ? "king" : "man"}`) : "empty"];
  if (flags.selected) words.push("selected");
  else if (flags.next || flags.end) words.push("move here");
  else if (flags.movable) words.push(flags["must-capture"] ? "can capture" : "can move");
  return words.join(", ");
}
