// The board: it is told the position and the legal moves, and calls back. It knows no rules and no network.

import { animateTurn, slide, stopAnimations } from "./animation.js";
import { Drawing } from "./drawing.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Selection } from "./selection.js";

const EMPTY = { turn: "red", pieces: new Map() };

export class Board {
  #view = { position: EMPTY, lastPath: [], arrows: [] };
  #selection = new Selection([]);
  #signature = "";
  #hopsShown = 0;

  /**
   * `onMove(text)` gets each finished move. `onNotice({kind, ...})` hears of every other choice:
   * "lifted", "hopped", "routes", "dropped", and the refusals "locked", "must-capture", "blocked", "not-yours".
   */
  constructor(root, { bottom = "red", onMove, onNotice = () => {} }) {
    this.root = root;
    this.onMove = onMove;
    this.onNotice = onNotice;
    this.drawing = new Drawing(root);
    this.drawing.orient(bottom);
    root.addEventListener("animationend", () => root.classList.remove("insisting"));
    listenToKeys(this.drawing, { cancel: () => this.cancel() });
    listenToPointer(this.drawing, {
      choose: (square) => this.#choose(square),
      lift: (square) => this.#lift(square),
      drop: (square, trail) => this.#drop(square, trail),
    });
  }

  get bottom() {
    return this.drawing.bottom;
  }

  set bottom(side) {
    stopAnimations(this.drawing);
    this.drawing.orient(side);
    this.#draw();
  }

  /** `lastTurn`, from `applyMove`, is marked, and with `animate` played out. `arrows` are `{path, style}`. */
  show({ position, legal = [], lastTurn = null, animate = false, arrows = [] }) {
    // A repeat of the same position must not take the piece out of the player's hand.
    const signature = JSON.stringify([[...position.pieces].sort(([a], [b]) => a - b), legal]);
    if (signature !== this.#signature) this.#selection = new Selection(legal);
    if (animate) stopAnimations(this.drawing);
    this.#signature = signature;
    this.#view = { position, lastPath: lastTurn?.path ?? [], arrows };
    this.root.classList.toggle("locked", !legal.length);
    this.#draw();
    if (animate && lastTurn) animateTurn(this.drawing, lastTurn, this.#hopsShown);
  }

  cancel() {
    if (!this.#selection.path.length) return;
    this.#selection.clear();
    this.#draw();
    this.onNotice({ kind: "dropped" });
  }

  #draw() {
    this.drawing.draw(this.#view, this.#selection);
  }

  #choose(square, trail = null) {
    const selection = this.#selection;
    const { head, path } = selection;
    const hopsBefore = path.length - 1;
    if (!square) return this.cancel();
    const result = selection.choose(square, trail ?? []);
    if (result.kind === "move") return this.#finish(result.move, trail ? Infinity : hopsBefore);
    this.#draw();
    if (result.kind === "hopped" && !trail) slide(this.drawing, [head, square]);
    const kind = result.kind === "refused" ? this.#whyNot(square) : result.kind;
    if (kind === "must-capture") this.root.classList.add("insisting");
    this.onNotice({ kind, square, next: [...selection.nextHops], capturers: [...selection.movable] });
  }

  #finish(move, hopsShown) {
    this.#selection.clear();
    this.#hopsShown = hopsShown;
    this.onMove(move);
    this.#hopsShown = 0;
    this.#draw();
  }

  #whyNot(square) {
    const { turn, pieces } = this.#view.position;
    const piece = pieces.get(square);
    if (!this.#selection.moves.length) return "locked";
    if (piece && piece.side !== turn) return "not-yours";
    if (this.#selection.mustCapture) return "must-capture";
    return piece ? "blocked" : "dropped";
  }

  #lift(square) {
    if (!this.drawing.pieceOn(square)) return false;
    stopAnimations(this.drawing);
    if (square !== this.#selection.head) this.#choose(square);
    return square === this.#selection.head;
  }

  #drop(square, trail) {
    const { head, nextHops, ends } = this.#selection;
    // A wobble over the piece's own square is a tap; only a real trip can be a king's circuit.
    if (!head || (square === head && trail.length < 2)) return;
    if (nextHops.has(square) || ends.has(square)) this.#choose(square, trail);
  }
}
