// @ts-check
// Plays a series of exercises of any kind. The server judges each move, and says which moves then stand.
// Offline, a lesson or a puzzle goes on by what the server said ahead.

import { Board } from "../board/board.js";
import { readFen } from "../board/position.js";
import { chooseRuleset, labelOf } from "../board/ruleset.js";
import { onActions } from "../dom.js";
import { gettext } from "../i18n.js";
import { worksOffline } from "../offline/device.js";
import { share } from "../sharing/share.js";
import { announce } from "../table/announcer.js";
import { settle } from "../table/buttons.js";
import { celebrate } from "../table/celebrate.js";
import { playResult } from "../table/sound.js";
import { setUpTools } from "../table/tools.js";
import { findTyped, noticeStatus, promptStatus } from "../table/words.js";
import { ask, pause, timeZone } from "./ask.js";
import { ExercisePanel } from "./exercise-panel.js";
import { showLessonLink } from "./lesson-link.js";
import { LocalStore } from "./local-store.js";
import { Playback } from "./playback.js";

const OWN_MOVE_MS = 550;
const READING_MS = 1300;

/**
 * @typedef {import("./exercise-types.js").Feedback} Feedback
 * @typedef {import("./exercise-types.js").Replay} Replay
 * @typedef {import("./exercise-types.js").Stage} Stage
 */

/** @type {LocalStore<{fen: string, feedback: Feedback}>} The last answer that left an exercise under way, by its address. */
const unfinished = new LocalStore("exercise", 20);

export class Runner {
  /** @type {Stage[]} */
  #stages = [];
  #index = 0;
  #feedback = /** @type {Feedback} */ ({});
  // What the exercise last asked for. It returns to the status when a piece is lifted after a wrong move.
  #instruction = this.#feedback;
  /** @type {"asking" | "showing" | "ready"} Only a line that is being shown can be cut short. */
  #phase = "asking";
  #wasHinted = false;
  // Goes up whenever the board is given something new to do.
  #task = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.panel = new ExercisePanel(root);
    const listeners = { onMove: (/** @type {string} */ move) => this.#send("move", move), onNotice: (/** @type {any} */ notice) => this.#hear(notice) };
    this.board = new Board(root.querySelector(".board"), /** @type {any} */ (listeners));
    this.playback = new Playback(this.board);
    this.tools = setUpTools(root, this.board, (/** @type {string} */ text) => this.#playTyped(text));
    this.#enter("asking");
    onActions(root, {
      hint: () => this.#send("hint"),
      solution: () => this.#send("solution"),
      share: (/** @type {HTMLElement} */ button) => share({ url: this.#stages[this.#index].url, text: this.#feedback.progress?.share }, button),
      restart: () => this.#open(this.#index),
      continue: (/** @type {HTMLElement} */ button) => this.#continue(button),
      "replay-played": () => this.#replay(this.#feedback.replays.slice(0, 1)),
      "replay-better": () => this.#replay(this.#feedback.replays.slice(1)),
      "cancel-move": () => this.board.cancel(),
    });
  }

  /** @param {Stage[]} stages */
  begin(stages) {
    this.#stages = stages;
    // A link cannot open a lesson beyond its first unsolved step.
    const { resumes, furthest = Infinity } = this.root.dataset;
    const asked = resumes === undefined ? 0 : Math.min(Number(location.hash.slice(1)), Number(furthest)) - 1;
    const index = asked in stages ? asked : 0;
    const kept = unfinished.get(stages[index].url);
    this.#open(index, false, kept?.fen === stages[index].fen ? kept.feedback : undefined);
  }

  /**
   * @param {number} index
   * @param {boolean} [aloud]
   * @param {Feedback} [reached] Where an earlier visit left it.
   */
  #open(index, aloud = true, reached = undefined) {
    if (!reached) unfinished.remove(this.#stages[index].url);
    this.#interrupt();
    this.#index = index;
    this.#wasHinted = false;
    chooseRuleset(this.#stages[index].ruleset);
    this.playback.start = readFen(this.#stages[index].fen);
    this.board.bottom = this.playback.start.turn;
    this.panel.showProgress({ due: "" });
    this.#rememberPlace(index);
    const count = this.panel.showStage(index, this.#stages.length, false);
    if (aloud && count) announce(`${count}.`);
    this.#settle(reached ?? this.#stages[index].prompt, aloud);
  }

  /** @param {HTMLElement} button */
  #continue(button) {
    settle(button); // Or a double tap would skip a stage.
    this.#open(this.#index + 1);
    if (this.root.querySelector(".actions :focus-visible")) /** @type {HTMLElement | null} */ (this.root.querySelector(".square.movable"))?.focus();
  }

  /** @param {number} index A reload opens this stage. */
  #rememberPlace(index) {
    if ("resumes" in this.root.dataset) history.replaceState(null, "", index ? `#${index + 1}` : location.pathname);
  }

  /**
   * @param {string} action
   * @param {string} [move]
   */
  async #send(action, move = "") {
    const task = this.#interrupt();
    const before = this.#feedback;
    const shown = move ? [...before.moves, move] : before.moves;
    this.#enter("asking");
    this.playback.draw(shown, { animate: Boolean(move) });
    this.panel.say({ headline: move ? gettext("Checking your move…") : gettext("One moment…"), tone: "calm" }, false);
    const fields = { action, move, moves: before.moves.join(" "), hinted: this.#wasHinted ? "on" : "", tz: timeZone() };
    /** @type {[Feedback, unknown]} */
    const [next] = await Promise.all([this.#ask(fields, before), move && pause(OWN_MOVE_MS)]);
    this.#wasHinted = next.result === "hint" || (this.#wasHinted && next.moves.length === before.moves.length);
    this.panel.showProgress(next.progress ?? {});
    if (next.result === "wrong") return this.#refute(shown, next, task);
    await this.playback.play(next.moves, shown.length);
    this.#settle(next);
    if (next.finished) this.#finish(next);
  }

  /**
   * Keeps the moves that stand, for a reload or a later visit.
   * @param {Record<string, string>} fields
   * @param {Feedback} before
   * @returns {Promise<Feedback>}
   */
  async #ask(fields, before) {
    const stage = this.#stages[this.#index];
    const { url, fen } = stage;
    const hasSheet = stage.puzzle || stage.step;
    try {
      const feedback = await (hasSheet && worksOffline() ? (await import("../offline/learning/judge.js")).judge(stage, fields, before) : ask(url, fields));
      if (feedback.finished) unfinished.remove(url);
      else if (feedback.moves.length > before.moves.length) unfinished.put(url, { fen, feedback });
      return feedback;
    } catch (error) {
      const { code, message } = /** @type {Error & {code?: string}} */ (error);
      // The exercise has been changed, so a reload must begin it afresh.
      if (code === "bad_position") unfinished.remove(url);
      const headline = hasSheet || navigator.onLine ? gettext("That did not go through.") : gettext("This exercise needs the server.");
      return { ...before, result: "", headline, detail: message, tone: "bad" };
    }
  }

  /**
   * Plays what follows a wrong move, then takes it all back.
   * @param {string[]} shown
   * @param {Feedback} next
   * @param {number} task
   */
  async #refute(shown, next, task) {
    this.#feedback = next;
    this.#enter("showing");
    this.panel.say(next);
    if (await this.playback.play([...shown, ...next.refutation], shown.length, { styleOf: () => "" })) await this.playback.wait(READING_MS);
    if (task !== this.#task) return;
    this.#settle({ ...next, headline: `${next.headline} ${next.retry}` }, false);
    announce(gettext("The move is taken back."), next.retry);
  }

  /** @param {Feedback} feedback */
  async #finish(feedback) {
    const isLast = this.#index + 1 === this.#stages.length;
    if (feedback.result === "solved") playResult("win");
    if (this.root.querySelector(".board :focus-visible")) this.panel.focusOnward();
    if (isLast && this.panel.hasFinale) {
      this.#rememberPlace(0);
      await pause(READING_MS);
      this.panel.showFinale();
    } else if (feedback.replays.length && (await this.playback.wait(1.5 * READING_MS))) {
      this.#replay(feedback.replays);
    }
    if (isLast && feedback.result === "solved" && !feedback.replays.length) celebrate(/** @type {Element} */ (this.root.querySelector(".board")));
  }

  /** @param {Replay[]} replays */
  async #replay(replays) {
    const task = this.#interrupt();
    this.#enter("showing");
    showLessonLink(this.root, null);
    for (const { moves, headline, detail, better, marks } of replays) {
      this.panel.say({ headline, detail, tone: better ? "good" : "calm" });
      const styleOf = (/** @type {number} */ index) => (index ? "" : better ? "better" : "bad");
      if (!(await this.playback.play(moves, 0, { styleOf, marks })) || !(await this.playback.wait(READING_MS))) break;
    }
    if (task === this.#task) this.#settle(this.#feedback, false);
  }

  /**
   * @param {Feedback} feedback
   * @param {boolean} [aloud]
   */
  #settle(feedback, aloud = true) {
    const { moves, legal, forbidden, marks, finished } = feedback;
    const good = feedback.arrows.map((move) => ({ move, style: finished ? "better" : "" }));
    this.#feedback = feedback;
    if (["prompt", "correct"].includes(feedback.result)) this.#instruction = feedback;
    this.#enter("ready");
    this.playback.draw(moves, { legal, forbidden, marks, arrows: [...feedback.bad_arrows.map((move) => ({ move, style: "bad" })), ...good] });
    this.panel.say(feedback, aloud);
    if (feedback.result === "prompt") announce(marks.length && gettext("Marked: {squares}.", { squares: marks.map(labelOf).join(", ") }), ...feedback.arrows.map((move) => gettext("An arrow shows {move}.", { move })));
    this.panel.showResult(feedback);
    this.panel.showStage(this.#index, this.#stages.length, finished);
    showLessonLink(this.root, finished ? this.#stages[this.#index].lesson : null);
  }

  /** @param {"asking" | "showing" | "ready"} phase */
  #enter(phase) {
    this.#phase = phase;
    this.root.toggleAttribute("data-busy", phase !== "ready");
    const isLast = this.#index + 1 === this.#stages.length;
    this.panel.showButtons({ isAsking: phase === "asking", finished: Boolean(this.#feedback.finished), solved: this.#feedback.result === "solved", isLast });
  }

  #interrupt() {
    this.playback.stop();
    return ++this.#task;
  }

  /** @param {{kind: string, square: number, next: number[], capturers: number[]}} notice */
  #hear(notice) {
    if (this.#phase === "showing") return this.playback.stop();
    const { spoken, headline, detail } = noticeStatus(notice);
    announce(spoken);
    if (this.#phase === "asking") return;
    const current = this.#feedback.tone === "bad" && !this.#feedback.finished ? this.#instruction : this.#feedback;
    if (headline) this.panel.say({ headline, detail });
    else this.panel.say({ ...current, ...promptStatus(this.board.prompt) }, false);
  }

  /** @param {string} text */
  #playTyped(text) {
    const { move, refusal } = findTyped(text, this.#phase === "asking" ? [] : this.#feedback.legal, this.#feedback.forbidden);
    if (!move) return this.panel.say({ headline: gettext("That move was not played."), detail: refusal, tone: "bad" });
    this.tools.clearTypedMove();
    this.#send("move", move);
  }
}
