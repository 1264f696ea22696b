// The board: it is told the position and the legal moves, and calls back. It knows no rules and no network.

import { onSettingChange, setting } from "../settings/settings.js";
import { animateHops, animateTurn, stopAnimations } from "./animation.js";
import { Drawing } from "./drawing.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { farRowPassed } from "./position.js";
import { Premove } from "./premove.js";
import { pathOf, ruleset } from "./ruleset.js";
import { Selection } from "./selection.js";
import { watchSprite } from "./sprite.js";

const EMPTY = { position: { turn: "red", pieces: new Map() }, lastPath: [], arrows: [], shapes: [] };
// More would hide the board.
const MOST_ROUTES_SHOWN = 3;

export class Board {
  #view = EMPTY;
  #selection = new Selection([]);
  #premove = new Premove();
  // The shape that is being drawn.
  #sketch = null;
  #signature = "";
  #hopsShown = 0;
  // The compulsory captures, drawn after a refusal until the player's next choice.
  #required = [];
  #namesSquares;
  #listening = new AbortController();

  /**
   * `onMove(text)` gets each finished move. `onNotice({kind, ...})` hears of every other choice:
   * "lifted", "hopped", "routes", "dropped", and the refusals "locked", "must-capture", "blocked", "not-yours",
   * "forbidden", "unreachable" and "empty". With `onDrag(from, to, trail)`, any piece can be dragged; off the dark squares, `to` is 0.
   * "premove" has the `path` chosen so far. With `onShape(path)`, the player can draw.
   * `namesSquares` says that the page's text names squares. They are then numbered, unless the visitor has chosen otherwise.
   */
  constructor(root, { bottom = "red", onMove, onNotice = () => {}, onDrag = null, onShape = null, namesSquares = true }) {
    this.root = root;
    this.onMove = onMove;
    this.onNotice = onNotice;
    watchSprite(root);
    this.drawing = new Drawing(root);
    this.drawing.orient(bottom);
    this.namesSquares = namesSquares;
    const { signal } = this.#listening;
    signal.addEventListener("abort", onSettingChange(() => this.#showNumbers()));
    root.addEventListener("animationend", () => root.classList.remove("insisting"), { signal });
    listenToKeys(this.drawing, { cancel: () => this.cancel(), signal });
    listenToPointer(this.drawing, {
      choose: (square, isRepeat) => this.#choose(square, isRepeat),
      lift: (square) => (onDrag ? Boolean(this.drawing.pieceOn(square)) : this.#lift(square)),
      drop: onDrag ?? ((from, to, trail) => this.#drop(from, to, trail)),
      sketch: onShape && { mayStart: () => !this.#selection.head && !this.#premove.lifted, show: (path) => this.#showSketch(path), finish: onShape },
      signal,
    });
  }

  /** Removes every listener and animation, and leaves the element empty for another board. */
  destroy() {
    this.#listening.abort();
    for (const animation of this.root.getAnimations({ subtree: true })) animation.cancel();
    this.root.replaceChildren();
  }

  set namesSquares(isNaming) {
    this.#namesSquares = isNaming;
    this.#showNumbers();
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
    return { kind: goal ? "routes" : "hopped", next: [...nextHops], farRow: this.#farRow };
  }

  get legal() {
    return this.#selection.moves.map(({ text }) => text);
  }

  // What has become of a man that has just jumped to the far row, and must go on.
  get #farRow() {
    const { path, head } = this.#selection;
    if (path.length < 2 || farRowPassed(this.#view.position.pieces.get(path[0]), path) !== head) return null;
    return ruleset.crowns_in_passing ? "crowned" : "passing";
  }

  /** The path of the premove that stands, or null. */
  get premove() {
    return this.#premove.path.length > 1 ? this.#premove.path : null;
  }

  /**
   * `lastTurn`, from `applyMove`, is marked, and with `animate` played out and sounded. `arrows` are `{path, style}`.
   * `premoves` is `{side, reach}` for as long as one may be chosen.
   */
  show({ position, legal = [], forbidden = {}, lastTurn = null, animate = false, arrows = [], shapes = [], premoves = null }) {
    this.#orient(this.bottom);
    // A repeat of the same position must not take the piece out of the player's hand.
    const signature = JSON.stringify([[...position.pieces].sort(([a], [b]) => a - b), legal]);
    if (signature !== this.#signature) [this.#selection, this.#required] = [new Selection(legal, position, legal.length ? forbidden : {}), []];
    // A piece that was lifted for a premove stays in the player's hand when their turn comes.
    if (this.#selection.movable.has(this.#premove.lifted)) this.#selection.choose(this.#premove.lifted);
    this.#premove.offer(premoves && { ...premoves, pieces: position.pieces });
    if (animate) stopAnimations(this.drawing);
    this.#signature = signature;
    this.#view = { position, lastPath: lastTurn?.path ?? [], arrows, shapes };
    this.root.classList.toggle("locked", !legal.length);
    this.#draw();
    if (animate && lastTurn) animateTurn(this.drawing, lastTurn, this.#hopsShown);
  }

  cancel() {
    if (!this.#selection.path.length && !this.#premove.path.length) return;
    this.#selection.clear();
    this.#premove.path = [];
    this.#required = [];
    this.#draw();
    this.onNotice({ kind: "dropped" });
  }

  /** After a move from `origin` was refused, draws the captures that the player must choose from, if any. */
  showRequired(origin) {
    this.#required = this.#selection.required(origin).slice(0, MOST_ROUTES_SHOWN);
    this.#draw();
  }

  // What was shown under another ruleset means nothing under this one.
  #orient(bottom) {
    if (this.drawing.ruleset !== ruleset) [this.#view, this.#selection, this.#signature, this.#required] = [EMPTY, new Selection([]), "", []];
    this.drawing.orient(bottom);
  }

  #showNumbers() {
    this.root.classList.toggle("numbered", setting("numbers") ?? this.#namesSquares);
  }

  #draw() {
    const arrows = [...this.#view.arrows, ...this.#required.map((path) => ({ path, style: "required" }))];
    const shapes = this.#sketch ? [...this.#view.shapes, { path: this.#sketch }] : this.#view.shapes;
    this.drawing.draw({ ...this.#view, arrows, shapes, premove: this.premove }, this.#premove.path.length ? this.#premove.selection : this.#selection);
  }

  #showSketch(path) {
    if (String(path) === String(this.#sketch)) return;
    this.#sketch = path;
    this.#draw();
  }

  #tellPremove() {
    const { path } = this.#premove;
    this.#draw();
    this.onNotice(path.length ? { kind: "premove", path } : { kind: "dropped" });
  }

  #choose(square, isRepeat = false) {
    const selection = this.#selection;
    const { head, path, nextHops } = selection;
    const [origin, hopsBefore] = [path[0], path.length - 1];
    if (!square) return this.cancel();
    if (this.#premove.path.length || this.#premove.isOwn(square)) {
      if (isRepeat) return;
      this.#premove.choose(square);
      return this.#tellPremove();
    }
    // The second half of a double tap must not undo the first. It may send a piece round a circuit.
    const isCircuit = square === origin && !hopsBefore && selection.ends.has(square);
    if (isRepeat && !isCircuit && selection.moves.length && (square === head || !selection.movable.has(square))) return;
    const result = selection.choose(square);
    this.#required = [];
    if (result.kind === "move") return this.#finish(result.move, hopsBefore);
    this.#draw();
    if ((result.kind === "hopped" || result.kind === "routes") && selection.path.length > hopsBefore + 1) animateHops(this.drawing, selection.path.slice(hopsBefore));
    if (result.kind === "refused") this.#refuse(this.#whyNot(square, head), result.rule, square, origin, nextHops);
    else this.#tell(result.kind, square);
  }

  #lift(square) {
    if (!this.drawing.pieceOn(square)) return false;
    stopAnimations(this.drawing);
    if (this.#premove.isOwn(square)) {
      this.#premove.path = [square];
      this.#tellPremove();
      return true;
    }
    if (square !== this.#selection.head) this.#choose(square);
    return square === this.#selection.head;
  }

  #drop(from, to, trail) {
    if (from === this.#premove.lifted && to !== from) {
      this.#premove.drop(to, trail);
      return this.#tellPremove();
    }
    // The position may have changed under the drag. A wobble over the piece's own square is a tap.
    if (from !== this.#selection.head || (to === from && trail.length < 2)) return;
    const result = this.#selection.drop(to, trail);
    this.#required = [];
    if (result.kind === "move") return this.#finish(result.move, pathOf(result.move).length - 1);
    this.#draw();
    if (this.#selection.head !== from && this.#selection.path.length > 1) animateHops(this.drawing, [this.#selection.head]);
    if (result.kind !== "refused") this.#tell(result.kind, to);
    else if (to !== from) this.#refuse("unreachable", result.rule, to, this.#selection.path[0], this.#selection.nextHops);
  }

  #finish(move, hopsShown) {
    this.#selection.clear();
    this.#hopsShown = hopsShown;
    this.onMove(move);
    this.#hopsShown = 0;
    this.#draw();
  }

  #refuse(kind, rule, square, origin, next) {
    if (rule || kind === "must-capture" || kind === "unreachable") this.showRequired(origin);
    this.#tell(rule ? "forbidden" : kind, square, next, rule);
  }

  #tell(kind, square, next = this.#selection.nextHops, rule = null) {
    if (kind === "must-capture") this.root.classList.add("insisting");
    const { movable, mustCapture, ends } = this.#selection;
    this.onNotice({ kind, square, next: [...next], ends: [...ends], rule, required: this.#required, farRow: this.#farRow, capturers: mustCapture ? [...movable] : [] });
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
