// A review or an analysis board: joins the line of moves, the engine, the review and the board.

import { Board } from "../board/board.js";
import { opponent, pathOf, writeFen } from "../board/position.js";
import { setProse } from "../dom.js";
import { announce } from "../table/announcer.js";
import { bottomSide, flip } from "../table/flip.js";
import { MoveList } from "../table/move-list.js";
import { playTurn } from "../table/sound.js";
import { showStatus } from "../table/status.js";
import { findTyped, setUpTools } from "../table/tools.js";
import { describeTurn, noticeStatus, promptStatus } from "../table/words.js";
import { Engine } from "./engine.js";
import { showLessonLink } from "./lesson-link.js";
import { Line } from "./line.js";
import { bestLine, positionStatus, verdictStatus } from "./phrases.js";
import { Review } from "./review.js";

const DEMONSTRATION_STEP_MS = 1100;

export class StudyPage {
  #notice = null;
  // The ply of the mistake that is being played out, or shown with arrows on the position before it.
  #mistake = null;
  #timer = null;
  #isUntouched = true;

  constructor(root, study) {
    this.root = root;
    this.line = new Line(study);
    this.side = study.side;
    this.ownSide = study.own_side ?? null;
    this.board = new Board(root.querySelector(".board"), {
      bottom: bottomSide(study.side),
      onMove: (move) => this.play(move),
      onNotice: (notice) => this.#notify(noticeStatus(notice)),
    });
    this.moveList = new MoveList(root, (ply) => this.browse(ply));
    this.tools = setUpTools(root, this.board, (text) => this.#playTyped(text));
    this.engine = new Engine(root.dataset.positionUrl, () => this.render());
    this.review = new Review(root, study.moves.length, { onChange: () => this.#hearReview(), onChoose: (ply) => this.openGameAt(ply) });
    this.render();
  }

  play(move) {
    this.#mistake = null;
    this.line.play(move);
    this.#arrive(true);
  }

  /** A step forward stops before each mistake, and the next one plays it. */
  browse(ply) {
    const { line } = this;
    const isNew = ply !== this.#mistake && ply !== line.ply - 1;
    if (line.isGame && isNew && this.review.verdictAt(ply)?.better) return this.openGameAt(ply);
    if (line.isGame) this.#mistake = null;
    const stepsForward = ply === line.ply + 1;
    line.ply = ply;
    this.#arrive(stepsForward);
  }

  openGameAt(ply = this.#mistake ?? this.line.shared) {
    this.#mistake = this.review.verdictAt(ply)?.better ? ply : null;
    this.line.follow(this.line.game);
    this.line.ply = this.#mistake ? ply - 1 : ply;
    this.#arrive(false);
  }

  /** A player is taken to their own mistakes only. */
  get nextMistake() {
    const isWanted = (ply) => !this.ownSide || this.line.positionAt(ply - 1).turn === this.ownSide;
    return this.review.mistakeAfter(this.#judged, isWanted);
  }

  // The ply of the move that the status speaks of; 0 for none.
  get #judged() {
    return this.#mistake ?? (this.line.isGame ? this.line.ply : 0);
  }

  /** Plays out the engine's line, from the position before the mistake. */
  demonstrate() {
    const ply = (this.#mistake ??= this.line.ply);
    this.line.follow([...this.line.game.slice(0, ply - 1), ...this.review.verdictAt(ply).demonstration]);
    const step = (shown) => {
      this.browse(shown);
      if (shown < this.line.moves.length) this.#timer = setTimeout(() => step(shown + 1), DEMONSTRATION_STEP_MS);
    };
    step(ply - 1);
  }

  flip() {
    flip(this.board, this.side);
    this.render();
  }

  retry() {
    this.engine.forgetFailures();
    if (this.review.failure) this.review.run();
    this.render();
  }

  render(animate = false) {
    const { line, review, root } = this;
    const known = this.engine.about(line.question);
    const verdict = review.verdictAt(this.#judged);
    this.board.show({
      position: line.position,
      legal: known.legal,
      lastTurn: line.lastTurn,
      arrows: this.#arrows(verdict, known).map(([move, style]) => ({ path: pathOf(move), style })),
      animate,
    });
    this.moveList.show(line.turns, line.ply, (button, ply) => {
      button.classList.toggle("aside", ply > line.shared && line.game.length > 0);
      button.classList.toggle("judged", line.isGame && ply === this.#mistake);
      review.grade(button, ply <= line.shared ? ply : 0);
    });
    review.point(this.#mistake ?? Math.min(line.ply, line.shared));
    showLessonLink(root, verdict?.lesson);
    setProse(root.querySelector(".best-line"), bestLine(known));
    showStatus(root.querySelector(".status"), { ...this.#status(known), ...promptStatus(this.board.prompt), ...this.#notice });
    this.#offerPosition(verdict, known);
  }

  #arrows(verdict, known) {
    const { isGame, game, moves, ply } = this.line;
    if (this.#mistake && isGame) return [[game[ply], "bad"], [verdict.better, "better"]];
    if (this.#mistake) return ply < moves.length ? [[moves[ply], ""]] : [];
    return known.line?.length && !(isGame && game.length) ? [[known.line[0], "better"]] : [];
  }

  #status(known = {}) {
    const { line, review } = this;
    const judged = this.#judged;
    const verdict = review.verdictAt(judged);
    const actions = [
      verdict?.better && "demonstrate",
      line.isGame && this.nextMistake && "next-mistake",
      !line.isGame && line.game.length && "resume",
      (review.failure || known.failure) && "retry",
    ];
    if (!verdict) return { ...positionStatus(line.position, known, review.remark || "Move any piece to see the engine’s answer. A turn is one side’s move."), actions };
    const played = { side: line.positionAt(judged - 1).turn, move: line.game[judged - 1] };
    return { ...verdictStatus(played, verdict, judged === review.turningPly), actions };
  }

  // At the player's mistake, "here" is the position in which it was made. At the opponent's, it is the one after.
  #offerPosition(verdict, known) {
    const mistake = verdict?.better && this.line.gameTurns[this.#judged - 1];
    const human = this.ownSide ?? (mistake ? mistake.side : this.board.bottom);
    const position = mistake ? mistake[mistake.side === human ? "before" : "after"] : this.line.position;
    const { elements } = this.root.querySelector(".try-again");
    elements.fen.value = writeFen(position);
    [elements[human].value, elements[opponent(human)].value] = ["human", "ai"];
    this.root.querySelector(".try-again button").disabled = Boolean(known.outcome && !mistake);
    this.root.querySelector(".edit-position").search = new URLSearchParams({ ruleset: this.line.rules.ruleset, fen: writeFen(this.line.position) });
  }

  #arrive(animate) {
    clearTimeout(this.#timer);
    this.#notice = null;
    this.#isUntouched = false;
    this.render(animate);
    const turn = this.line.lastTurn;
    if (animate) playTurn(turn);
    const { headline, detail } = this.line.isGame ? this.#status() : {};
    announce(turn ? describeTurn(turn) : "The starting position.", headline, detail);
  }

  #hearReview() {
    if (this.#isUntouched && this.review.turningPly) this.openGameAt(this.review.turningPly);
    else this.render();
    announce(this.review.remark);
  }

  #playTyped(text) {
    const { move, refusal } = findTyped(text, this.engine.about(this.line.question).legal ?? []);
    if (!move) return this.#notify({ headline: "That move was not played.", detail: refusal, tone: "bad" });
    this.tools.clearTypedMove();
    this.play(move);
  }

  #notify(notice) {
    announce(notice.spoken, notice.headline, notice.detail);
    this.#notice = notice.headline ? notice : null;
    // The review must not take the board away from a player who has begun to use it.
    this.#isUntouched = false;
    this.render();
  }
}
