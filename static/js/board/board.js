// The board: it is told the position and the legal moves, and calls back. It knows no rules and no network.

import { animateTurn, slide, stopAnimations } from "./animation.js";
import { Drawing } from "./drawing.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { pathOf, ruleset } from "./ruleset.js";
import { Selection } from "./selection.js";

const EMPTY = { position: { turn: "red", pieces: new Map() }, lastPath: [], arrows: [] };

export class Board {
  #view = EMPTY;
  #selection = new Selection([]);
  #signature = "";
  #hopsShown = 0;

  /**
   * `onMove(text)` gets each finished move. `onNotice({kind, ...})` hears of every other choice:
   * "lifted", "hopped", "routes", "dropped", and the refusals "locked", "must-capture", "blocked", "not-yours",
   * "unreachable" and "empty". With `onDrag(from, to, trail)`, any piece can be dragged; off the dark squares, `to` is 0.
   */
  constructor(root, { bottom = "red", onMove, onNotice = () => {}, onDrag = null }) {
    this.root = root;
    this.onMove = onMove;
    this.onNotice = onNotice;
    this.drawing = new Drawing(root);
    this.drawing.orient(bottom);
    root.addEventListener("animationend", () => root.classList.remove("insisting"));
    listenToKeys(this.drawing, { cancel: () => this.cancel() });
    listenToPointer(this.drawing, {
      choose: (square, isRepeat) => this.#choose(square, isRepeat),
      lift: (square) => (onDrag ? Boolean(this.drawing.pieceOn(square)) : this.#lift(square)),
      drop: onDrag ?? ((from, to, trail) => this.#drop(from, to, trail)),
    });
  }

  get bottom() {
    return this.drawing.bottom;
  }

  set bottom(side) {
    stopAnimations(this.drawing);
    this.#orient(side);
    this.#draw();
  }

  /** What the player must choose next to finish a jump, as a notice; null if no jump is under way. */
  get prompt() {
    const { path, goal, nextHops } = this.#selection;
    if (path.length < 2 && !goal) return null;
    return { kind: goal ? "routes" : "hopped", next: [...nextHops] };
  }

  /** `lastTurn`, from `applyMove`, is marked, and with `animate` played out. `arrows` are `{path, style}`. */
  show({ position, legal = [], lastTurn = null, animate = false, arrows = [] }) {
    this.#orient(this.bottom);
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

  // What was shown under another ruleset means nothing under this one.
  #orient(bottom) {
    if (this.drawing.ruleset !== ruleset) [this.#view, this.#selection, this.#signature] = [EMPTY, new Selection([]), ""];
    this.drawing.orient(bottom);
  }

  #draw() {
    this.drawing.draw(this.#view, this.#selection);
  }

  #choose(square, isRepeat = false) {
    const selection = this.#selection;
    const { head, path, nextHops } = selection;
    const hopsBefore = path.length - 1;
    if (!square) return this.cancel();
    // The second half of a double tap must not undo the first.
    if (isRepeat && selection.moves.length && (square === head || !selection.movable.has(square))) return;
    const result = selection.choose(square);
    if (result.kind === "move") return this.#finish(result.move, hopsBefore);
    this.#draw();
    if (result.kind === "hopped") slide(this.drawing, [head, square]);
    if (result.kind === "refused") this.#tell(this.#whyNot(square, head), square, nextHops);
    else this.#tell(result.kind, square);
  }

  #lift(square) {
    if (!this.drawing.pieceOn(square)) return false;
    stopAnimations(this.drawing);
    if (square !== this.#selection.head) this.#choose(square);
    return square === this.#selection.head;
  }

  #drop(from, to, trail) {
    // The position may have changed under the drag. A wobble over the piece's own square is a tap.
    if (from !== this.#selection.head || (to === from && trail.length < 2)) return;
    const result = this.#selection.drop(to, trail);
    if (result.kind === "move") return this.#finish(result.move, pathOf(result.move).length - 1);
    this.#draw();
    if (result.kind !== "refused") this.#tell(result.kind, to);
    else if (to !== from) this.#tell("unreachable", to);
  }

  #finish(move, hopsShown) {
    this.#selection.clear();
    this.#hopsShown = hopsShown;
    this.onMove(move);
    this.#hopsShown = 0;
    this.#draw();
  }

  #tell(kind, square, next = this.#selection.nextHops) {
    if (kind === "must-capture") this.root.classList.add("insisting");
    const { movable, mustCapture } = this.#selection;
    this.onNotice({ kind, square, next: [...next], capturers: mustCapture ? [...movable] : [] });
  }

  #whyNot(square, lifted) {
    const { turn, pieces } = this.#view.position;
    const piece = pieces.get(square);
    if (!this.#selection.moves.length) return "locked";
    if (piece && piece.side !== turn) return lifted ? "unreachable" : "not-yours";
    if (!piece && lifted) return "unreachable";
    if (this.#selection.mustCapture) return "must-capture";
    return piece ? "blocked" : "empty";
  }
}
