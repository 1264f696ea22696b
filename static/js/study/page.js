// A review or an analysis board: joins the tree of moves, the referee, the engine, the review and the board.

import { Board } from "../board/board.js";
import { readFen, replay, writeFen } from "../board/position.js";
import { pathOf } from "../board/ruleset.js";
import { setAvailable } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { showButton } from "../table/buttons.js";
import { bottomSide, flip } from "../table/flip.js";
import { showStatus } from "../table/status.js";
import { setUpTools } from "../table/tools.js";
import { describeTurn, findTyped, noticeStatus, promptStatus } from "../table/words.js";
import { lookUp } from "./ask.js";
import { addressOf } from "./draft.js";
import { Editing } from "./editing.js";
import { Engine } from "./engine.js";
import { showEngineLines } from "./engine-lines.js";
import { Explorer } from "./explorer.js";
import { showLessonLink } from "./lesson-link.js";
import { hearPastes } from "./pasting.js";
import { draftOffer, engineSummary, limitReached, positionStatus, verdictStatus } from "./phrases.js";
import { recallPlace, rememberPlace } from "./place.js";
import { PlayOn } from "./play-on.js";
import { TreeReferee } from "./referee.js";
import { Review } from "./review.js";
import { Saving } from "./saving.js";
import { Sharing } from "./sharing.js";
import { Tree } from "./tree.js";
import { TreeList } from "./tree-list.js";

const DEMONSTRATION_STEP_MS = 1100;

export class StudyPage {
  #notice = null;
  // The ply of the mistake that is being played out, or shown with arrows on the position before it.
  #mistake = null;
  // The nodes of the line that is being played out.
  #demonstration = [];
  #timer = null;
  #isUntouched = true;

  constructor(root, study, lessons) {
    this.root = root;
    this.lessons = lessons;
    this.study = study;
    this.ownSide = study.own_side ?? null;
    this.original = { ...study.notes, moves: study.moves.join(" ") };
    this.tree = new Tree(readFen(study.fen), this.original, study.has_result);
    this.referee = new TreeReferee(study);
    // The moves that the review is about. The main line may come to differ.
    this.gameTurns = replay(this.tree.root.position, study.moves);
    this.saving = new Saving(study, this.tree, () => this.sharing.show());
    this.earlier = this.saving.state === "unchanged" ? this.saving.earlier : [];
    this.node = this.#firstNode();
    this.board = new Board(root.querySelector(".board"), {
      bottom: bottomSide(study.side),
      onMove: (move) => this.play(move),
      onNotice: (notice) => this.notify(noticeStatus(notice)),
      onShape: (path) => this.editing.draw(this.node, path),
    });
    this.moveList = new TreeList(root, this.tree, (node) => this.browse(node));
    this.editing = new Editing(root, this.tree, Boolean(study.save_url), (node, notice) => this.#hearEdit(node, notice));
    this.explorer = new Explorer(root.querySelector(".explorer"));
    this.playOn = new PlayOn(root.querySelector(".try-again"));
    this.tools = setUpTools(root, this.board, (text) => this.#playTyped(text));
    hearPastes(root.querySelector(".typed-move input"), { onFen: (fen) => this.#openFen(fen), onMoves: (text) => this.#playPasted(text) });
    this.engine = new Engine(root.dataset.positionUrl, () => this.render());
    this.review = new Review(root, study.moves, { onChange: () => this.#hearReview(), onChoose: (ply) => this.openGameAt(ply) });
    this.sharing = new Sharing(root, this);
    this.render();
  }

  /** Back or a reload keeps the place, and a link may name a position. */
  #firstNode() {
    const place = recallPlace("move");
    const fen = new URLSearchParams(location.search).get("at");
    const node = place ? this.tree.retrace(place) : fen && this.tree.find(fen);
    this.#isUntouched = !node;
    return node || this.tree.root;
  }

  /** A suggestion is a move of the engine's or the explorer's. Looking at one changes no saved game. */
  play(move, isSuggestion = false) {
    this.#mistake = null;
    this.#arrive(this.#grow(this.node, [move], isSuggestion && Boolean(this.study.save_url))[0], true);
  }

  /** The nodes of these moves, which are added where they are new. */
  #grow(from, moves, isTrial) {
    const { revision } = this.tree;
    const before = this.editing.snapshot();
    const nodes = moves.map((move) => (from = this.tree.play(from, move, isTrial)));
    if (this.tree.revision !== revision && !isTrial) {
      this.editing.checkpoint(before);
      this.saving.changed();
    }
    return nodes;
  }

  /** In a game played here, a step forward stops before each mistake, and the next one plays it. */
  browse(node) {
    const isNew = node.ply !== this.#mistake && node !== this.node.parent;
    if (this.study.is_guided && isNew && this.#verdictOn(node)?.better) return this.openGameAt(node.ply);
    if (this.#isGame(node) || !this.#demonstration.includes(node)) this.#mistake = null;
    this.#arrive(node, node.parent === this.node);
  }

  openGameAt(ply) {
    const isMistake = Boolean(this.review.verdictAt(ply)?.better);
    const node = this.#gameNode(ply - isMistake);
    this.#mistake = isMistake && node.ply === ply - 1 ? ply : null;
    this.#demonstration = [];
    this.#arrive(node);
  }

  /** To where the variation left the main line. */
  resume() {
    if (this.#mistake) return this.openGameAt(this.#mistake);
    let { node } = this;
    while (node.branch) node = node.branch.parent;
    this.#arrive(node);
  }

  /** Back to the game as the page opened with it. It can be undone. */
  reset() {
    this.editing.reset(this.original);
  }

  openEarlierDraft() {
    location.assign(addressOf(this.earlier[0]));
  }

  /** A player is taken to their own mistakes only. */
  get nextMistake() {
    const isWanted = (ply) => !this.ownSide || this.gameTurns[ply - 1].side === this.ownSide;
    return this.review.mistakeAfter(this.#judged, isWanted);
  }

  // The ply of the move that the status speaks of; 0 for none.
  get #judged() {
    return this.#mistake ?? (this.#isGame(this.node) ? this.node.ply : 0);
  }

  #gameNode(ply) {
    return this.tree.follow(this.study.moves.slice(0, ply));
  }

  #isGame(node) {
    return node === this.#gameNode(node.ply);
  }

  #verdictOn(node) {
    return this.#isGame(node) ? this.review.verdictAt(node.ply) : null;
  }

  /** Plays out the engine's line, from the position before the mistake. */
  demonstrate() {
    const ply = (this.#mistake ??= this.node.ply);
    const from = this.#gameNode(ply - 1);
    this.#demonstration = [from, ...this.#grow(from, this.review.verdictAt(ply).demonstration, true)];
    const step = (index) => {
      this.#arrive(this.#demonstration[index], index > 0);
      if (index + 1 < this.#demonstration.length) this.#timer = setTimeout(() => step(index + 1), DEMONSTRATION_STEP_MS);
    };
    step(0);
  }

  get #isDemonstrating() {
    return Boolean(this.#mistake) && this.#demonstration.includes(this.node);
  }

  flip() {
    flip(this.board, this.study.side);
    this.render();
  }

  retry() {
    this.engine.forgetFailures();
    if (this.review.failure) this.review.run();
    this.render();
  }

  /** A position as the server reads it. */
  #question() {
    const { node } = this;
    const { ruleset, draws, quiet = 0 } = this.study;
    // The server needs only enough moves to count toward a draw.
    const sent = node.path.slice(-this.study.moves_sent);
    const from = sent[0]?.parent ?? node;
    return { ruleset, draws, fen: writeFen(from.position), quiet: from.ply ? 0 : quiet, moves: sent.map(({ move }) => move).join(" ") };
  }

  render(animate = false) {
    const { node, review, root } = this;
    const ruling = this.referee.rulingAt(node);
    const known = ruling.legal.length ? { ...this.engine.about(this.#question()), ...ruling } : { ...ruling, failure: ruling.fault };
    const verdict = review.verdictAt(this.#judged);
    this.board.show({
      position: node.position,
      legal: known.legal,
      forbidden: known.forbidden,
      lastTurn: node.turn,
      arrows: this.#arrows(verdict, known).map(([move, style]) => ({ path: pathOf(move), style })),
      shapes: node.shapes,
      animate,
    });
    const game = new Set(this.#gameNode(Infinity).path);
    this.moveList.show(node, (button, listed) => {
      button.classList.toggle("judged", game.has(listed) && listed.ply === this.#mistake);
      review.grade(button, game.has(listed) ? listed.ply : 0);
    });
    review.point(this.#mistake ?? node.path.findLast((step) => game.has(step))?.ply ?? 0);
    showLessonLink(root, this.lessons[verdict?.kind]);
    showEngineLines(root.querySelector(".engine"), known);
    this.explorer.show(this.#question(), writeFen(node.position));
    // At a mistake the board shows the position before it, but a note is meant for the mistake.
    this.editing.show(this.#mistake && node.ply < this.#mistake ? this.#gameNode(this.#mistake) : node);
    showStatus(root.querySelector(".status"), { ...this.#status(known), ...this.#interruption(known), ...promptStatus(this.board.prompt), ...this.#notice });
    root.querySelector(".moments-link")?.toggleAttribute("hidden", review.isReady && !review.hasMoments);
    for (const link of root.querySelectorAll(".review-pdn")) setAvailable(link, review.isReady);
    showButton(root.querySelector("[data-action=reset]"), true, this.tree.movetext !== this.saving.original);
    this.#offerPosition(verdict, known);
  }

  #arrows(verdict, known) {
    if (this.#isDemonstrating) return this.#demonstration.filter(({ parent }) => parent === this.node).map(({ move }) => [move, ""]);
    if (this.#mistake) return [[this.study.moves[this.#mistake - 1], "bad"], [verdict.better, "better"]];
    return known.line?.length && !(this.#isGame(this.node) && this.study.moves.length) ? [[known.line[0], "better"]] : [];
  }

  #status(known = {}) {
    const { node, review } = this;
    const judged = this.#judged;
    const verdict = review.verdictAt(judged);
    const isAside = node.branch || this.#isDemonstrating;
    const actions = [
      verdict?.better && "demonstrate",
      !isAside && this.nextMistake && "next-mistake",
      isAside && "resume",
      review.failure || known.failure ? "retry" : !known.outcome && "reveal-play",
    ];
    const comment = this.#mistake ? "" : node.prose;
    if (!verdict) {
      const advice = node.children.length ? gettext("Move any piece. A move that differs from the list starts a variation.") : gettext("Move any piece, for either side in turn.");
      const view = known.outcome ? limitReached(known) : [engineSummary(known), node.isTrial && gettext("To save this line, comment on it or move a piece.")].filter(Boolean).join(" ");
      return { ...positionStatus(node.position, known, comment || (node.parent ? review.failure || view : review.remark || known.failure || advice)), actions };
    }
    const status = verdictStatus(this.gameTurns[judged - 1], verdict, judged === review.turningPly);
    return { ...status, detail: comment || status.detail, actions };
  }

  /** What matters more than the position. */
  #interruption({ fault }) {
    if (fault) return { headline: gettext("No piece can move here."), detail: fault, tone: "bad", actions: [] };
    return this.earlier.length && !this.editing.canUndo && !this.node.parent ? draftOffer(this.earlier) : null;
  }

  // "Play from here" means the position on the board. "Try again from here", in a game played here, means the
  // position before the player's mistake, or the one after the opponent's.
  #offerPosition(verdict, known) {
    const mistake = this.study.is_guided && verdict?.better && this.gameTurns[this.#judged - 1];
    const human = this.ownSide ?? (mistake ? mistake.side : this.board.bottom);
    const node = mistake ? this.#gameNode(this.#judged - (mistake.side === human)) : this.node;
    this.playOn.offer(this.referee.stateAt(node), human, Boolean(known.outcome && !mistake));
    this.root.querySelector(".edit-position").search = new URLSearchParams({ ruleset: this.study.ruleset, fen: writeFen(this.node.position) });
  }

  #arrive(node, animate = false, notice = null) {
    clearTimeout(this.#timer);
    this.node = node;
    this.#notice = notice;
    this.#isUntouched = false;
    rememberPlace("move", this.tree.stepsTo(node));
    this.render(animate);
    const { headline, detail } = this.#judged ? this.#status() : { detail: node.prose };
    announce(node.turn ? describeTurn(node.turn) : gettext("The starting position."), headline, detail);
  }

  #hearEdit(node, notice = null) {
    clearTimeout(this.#timer);
    if (node) this.#mistake = null;
    this.#isUntouched = false;
    if (this.#notice?.actions) this.#notice = null; // Its Undo would now undo something else.
    this.saving.changed();
    if (node) this.#arrive(node, false, notice);
    else this.render();
  }

  #hearReview() {
    if (this.study.is_guided && this.#isUntouched && this.review.turningPly) this.openGameAt(this.review.turningPly);
    else this.render();
    announce(this.review.remark);
  }

  #playTyped(text) {
    const { legal, forbidden } = this.referee.rulingAt(this.node);
    const { move, refusal } = findTyped(text, legal, forbidden);
    if (!move) return this.notify({ headline: gettext("That move was not played."), detail: refusal, tone: "bad" });
    this.tools.clearTypedMove();
    this.play(move);
  }

  async #playPasted(text) {
    const from = this.node;
    try {
      const { pasted } = await lookUp(this.root.dataset.pasteUrl, { ...this.#question(), pasted: text.slice(0, this.study.pasted_length + 1) });
      if (from !== this.node || !pasted.length) return;
      this.#mistake = null;
      this.#arrive(this.#grow(from, pasted, false).at(-1));
    } catch (error) {
      this.notify({ headline: gettext("Those moves were not played."), detail: error.message, tone: "bad" });
    }
  }

  /** What is on the board now stays among the drafts. */
  #openFen(fen) {
    location.assign(`${this.root.dataset.analysisUrl}?${new URLSearchParams({ ruleset: this.study.ruleset, fen: fen.slice(0, 400) })}`);
  }

  notify(notice) {
    announce(notice.spoken, notice.headline, notice.detail);
    this.#notice = notice.headline ? notice : null;
    // The review must not take the board away from a player who has begun to use it.
    this.#isUntouched = false;
    this.render();
  }
}
