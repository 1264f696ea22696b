// Puts a position and a selection on the screen.

import { element, svgElement } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { edgeLabels } from "./edges.js";
import { farRowPassed, jumpedSquares } from "./position.js";
import { colourOf, labelOf, pieceName, place, ruleset, squareAt } from "./ruleset.js";

export function pieceElement({ side, king }) {
  return element("span", { class: "piece", "data-colour": colourOf(side), "data-piece": `${side}-${king ? "king" : "man"}` });
}

function edgeElement({ edge, text, row, column, isDark }) {
  const label = element("span", { class: `edge ${edge}${isDark ? " on-dark" : ""}`, "data-text": text, "aria-hidden": "true" });
  label.style.gridArea = `${row + 1} / ${column + 1}`;
  return label;
}

export class Drawing {
  constructor(root) {
    this.root = root;
    this.squares = new Map();
    this.marks = svgElement("svg", { class: "board-marks", "aria-hidden": "true" });
  }

  /** The squares go in reading order, for screen readers that walk the page. */
  orient(bottom) {
    if (this.ruleset !== ruleset) this.#build(bottom);
    else if (bottom === this.bottom) return;
    this.bottom = this.root.dataset.bottom = bottom;
    const places = [...this.squares].map(([square, button]) => ({ button, ...place(square, bottom) }));
    places.sort((a, b) => a.row - b.row || a.column - b.column);
    for (const { button, row, column } of places) {
      button.style.gridArea = `${row + 1} / ${column + 1}`;
    }
    this.root.replaceChildren(...places.map(({ button }) => button), ...edgeLabels(bottom).map(edgeElement), this.marks);
  }

  #build(bottom) {
    const { size, squares } = (this.ruleset = ruleset);
    const button = (square) => element("button", { type: "button", class: "square", "data-square": square, "data-label": labelOf(square), tabindex: -1 });
    this.squares = new Map(squares.map((_, index) => [index + 1, button(index + 1)]));
    this.root.dataset.code = ruleset.code;
    this.root.dataset.size = size;
    this.root.classList.toggle("lettered", ruleset.letters);
    this.root.style.setProperty("--size", size);
    this.marks.setAttribute("viewBox", `0 0 ${size} ${size}`);
    // The keyboard starts in the nearer side's front row.
    this.squares.get(squareAt(size / 2 + 1, 2, bottom) || squareAt(size / 2 + 1, 3, bottom)).tabIndex = 0;
  }

  pieceOn(square) {
    return this.squares.get(square).querySelector(".piece:not(.leaving)");
  }

  draw({ position, lastPath, arrows, shapes = [], premove = null }, selection) {
    const { path, head, nextHops, ends } = selection;
    const pieces = new Map(position.pieces);
    if (path.length > 1) {
      const piece = pieces.get(path[0]);
      pieces.delete(path[0]);
      pieces.set(head, ruleset.crowns_in_passing && farRowPassed(piece, path) ? { ...piece, king: true } : piece);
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
        premove: Boolean(premove?.includes(square)),
      };
      for (const [name, on] of Object.entries(flags)) button.classList.toggle(name, on);
      button.setAttribute("aria-label", describe(square, pieces.get(square), flags, jumped.includes(square)));
      this.#putPiece(square, pieces.get(square), jumped.includes(square));
    }
    const routes = selection.mustCapture ? selection.routes : [];
    this.marks.replaceChildren(
      ...routes.map((route) => svgElement("polyline", { class: "route", points: this.#centres(route.path) })),
      ...arrows.map((arrow) => this.#arrow(arrow)),
      ...shapes.map(({ path }) => (path.length > 1 ? this.#arrow({ path, style: "drawn" }) : this.#circle(path))),
      ...(premove ? [this.#arrow({ path: premove, style: "planned" })] : []),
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

  #circle(path) {
    const [[cx, cy]] = this.#centres(path);
    return svgElement("g", { class: "circle drawn" }, ...["outline", ""].map((name) => svgElement("circle", { class: name, cx, cy, r: 0.44 })));
  }

  #arrow({ path, style = "" }) {
    const points = this.#centres(path);
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const scale = 0.184 / Math.hypot(x - fromX, y - fromY);
    const [right, down] = [scale * (x - fromX), scale * (y - fromY)];
    const [baseX, baseY] = [x - 2 * right, y - 2 * down];
    const head = [x, y, baseX + 1.3 * down, baseY - 1.3 * right, baseX - 1.3 * down, baseY + 1.3 * right];
    const shaft = [...points.slice(0, -1), [baseX, baseY]];
    return svgElement(
      "g",
      { class: `arrow ${style}` },
      svgElement("path", { class: "outline", d: `M${shaft}` }),
      svgElement("polyline", { points: shaft }),
      svgElement("polygon", { points: head }),
    );
  }
}

function describe(square, piece, flags, isJumped) {
  const words = [gettext("Square {square}", { square: labelOf(square) }), piece ? pieceName(piece) : pgettext("square", "empty")];
  if (flags.selected) words.push(pgettext("piece", "selected"));
  else if (flags.premove) words.push(gettext("premove"));
  else if (isJumped) words.push(pgettext("piece", "jumped"));
  else if (flags.next || flags.end) words.push(gettext("move here"));
  else if (flags.movable) words.push(flags["must-capture"] ? gettext("can capture") : gettext("can move"));
  return words.join(", ");
}
