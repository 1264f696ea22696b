// @ts-check
// The card over the board at a game's end: the result, the stars, the move that decided it, and one next step.

import { opponent } from "../board/position.js";
import { colourOf, sideName } from "../board/ruleset.js";
import { element, onActions, setAvailable, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { faceOf, LEVELS } from "../ladder/opponents.js";
import { GOALS, levelAfter, noteResult, starsOf } from "../ladder/stars.js";
import { share } from "../sharing/share.js";
import { announce } from "../table/announcer.js";
import { focusStatus, settle, showButton } from "../table/buttons.js";
import { celebrate } from "../table/celebrate.js";
import { findMistake, mistakeLine, mistakeNotice, wasOutplayed } from "./deciding-move.js";
import { playLevel } from "./next-opponent.js";
import { playerName, ratingLine, result } from "./phrases.js";

const LAST_MOVE_MS = 700;
// The card takes over one of these from the row of offers.
const REMATCH_BUTTONS = ".offer :is([data-action=rematch], [data-action=accept-rematch], [data-action=next-game])";

export class EndCard {
  #isFilled = false;
  #isDismissed = false;
  #wasPlaying = false;
  /** @type {import("./deciding-move.js").Mistake | null} */
  #mistake = null;
  /** @type {HTMLElement | undefined} */
  #rematch;

  /**
   * @param {HTMLElement} root
   * @param {import("./model.js").MatchModel} model
   * @param {{render(): void, showAt(ply: number, notice: object): void}} page
   */
  constructor(root, model, page) {
    this.root = root;
    this.model = model;
    this.cover = this.#find(".end-cover");
    const hide = () => {
      this.#isDismissed = true;
      focusStatus();
      page.render();
    };
    onActions(root, {
      "hide-result": hide,
      "show-result": () => {
        this.#isDismissed = false;
        model.browse(Infinity);
        page.render();
        this.#find(".end-card .close").focus();
      },
      "deciding-move": () => {
        hide();
        if (this.#mistake) page.showAt(this.#mistake.ply - 1, mistakeNotice(this.#mistake, model.ownSide));
      },
      "share-result": (/** @type {HTMLElement} */ button) => share({ url: location.pathname, text: this.#boast }, button),
      "next-step": () => (this.#nextLevel ? playLevel(root, model.state, this.#nextLevel) : this.#rematch?.click()),
    });
    this.cover.addEventListener("click", ({ target }) => target === this.cover && !this.#find(".end-card .close").hasAttribute("data-settling") && hide());
    root.addEventListener("keydown", ({ key }) => key === "Escape" && !this.cover.hidden && hide());
  }

  /** Whether there is a card that the player could bring back. */
  get isPutAway() {
    return this.#hasResult && this.cover.hidden;
  }

  /** @param {boolean} connected */
  show(connected) {
    const { model } = this;
    this.#wasPlaying ||= model.isPlaying;
    if (this.#hasResult && !this.#isFilled) this.#fill();
    // Whoever looks back wants to see the board.
    this.#isDismissed ||= this.#hasResult && model.browsing !== null;
    const isOpen = this.#hasResult && !this.#isDismissed;
    if (isOpen && this.cover.hidden) this.cover.querySelectorAll(".end-tool").forEach((button) => settle(/** @type {HTMLElement} */ (button)));
    if (this.#isDismissed) this.cover.classList.remove("arriving");
    this.cover.hidden = !isOpen;
    if (isOpen) this.#showResult();
    this.#showNextStep(isOpen, connected);
  }

  #find(/** @type {string} */ selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  get #hasResult() {
    const { outcome } = this.model.state;
    return this.model.isSeated && Boolean(outcome) && outcome.reason !== "aborted";
  }

  /** @returns {string | null} An organiser's correction may name no side. */
  get #winner() {
    const { correction, outcome } = this.model.state;
    return ["draw", "void"].includes(correction) ? null : (correction ?? outcome.winner);
  }

  get #isWon() {
    const { ownSide } = this.model;
    return ownSide ? this.#winner === ownSide : Boolean(this.#winner);
  }

  /** @returns {number | undefined} The AI's, if it played. */
  get #level() {
    return this.model.state.players[opponent(this.model.ownSide ?? "red")].level;
  }

  /** After a win, the next opponent who is unbeaten, or else the next one up. 0 where a rematch comes next. */
  get #nextLevel() {
    const [level, { pair, outcome }] = [this.#level, this.model.state];
    if (!level || !outcome || !this.#isWon || pair?.game === 1 || level === LEVELS.at(-1)) return 0;
    return Math.max(levelAfter(level), level + 1);
  }

  get #boast() {
    const { ownSide, state } = this.model;
    if (!ownSide || !this.#isWon) return "";
    const level = this.#level;
    return level ? gettext("I beat {name} at level {level}.", { name: state.players[opponent(ownSide)].name, level }) : gettext("I won this game of checkers.");
  }

  #fill() {
    this.#isFilled = true;
    const { state } = this.model;
    this.#showStars(noteResult(state));
    this.#find(".deciding-move").hidden = !wasOutplayed(state);
    if (wasOutplayed(state)) void this.#showMistake();
    if (!this.#wasPlaying) return;
    const delay = ["resigned", "agreed"].includes(state.outcome.reason) ? 0 : LAST_MOVE_MS;
    this.cover.classList.add("arriving");
    this.root.style.setProperty("--delay", `${delay}ms`);
    if (this.#isWon) setTimeout(() => this.cover.isConnected && !this.cover.hidden && celebrate(this.cover), delay);
  }

  /** An organiser may change it, and the rating may come a moment later. */
  #showResult() {
    const { state, ownSide } = this.model;
    const winner = this.#winner;
    const face = /** @type {HTMLImageElement} */ (this.#find(".end-picture img"));
    face.hidden = !this.#level;
    if (this.#level) face.src = faceOf(this.#level);
    for (const [index, side] of ["red", "black"].entries()) {
      const king = /** @type {HTMLElement} */ (this.cover.querySelectorAll(".disc")[index]);
      king.dataset.colour = colourOf(side);
      king.hidden = !face.hidden || winner === opponent(side);
    }
    this.#find(".end-card").dataset.tone = this.#isWon ? "good" : "";
    setText(this.#find("#end-result"), this.#headline(winner));
    // The reason is long, and stands under the board.
    setText(this.#find(".end-rating"), state.players[ownSide ?? "red"].unrated_because ? gettext("No rating change") : ratingLine(this.model));
  }

  /** @param {string | null} winner */
  #headline(winner) {
    const { model } = this;
    if (winner && winner === model.ownSide) return gettext("You win!");
    return winner && this.#level ? gettext("{name} wins", { name: playerName(model, winner) }) : result(model).headline;
  }

  /** @param {string[]} added */
  #showStars(added) {
    if (!this.#level) return;
    const earned = starsOf(this.#level);
    const items = Object.entries({ ...GOALS, second: gettext("Win as {side}", { side: sideName("black") }) }).map(([kind, goal]) => {
      const star = element("span", { class: "star", role: "img", "aria-label": earned.includes(kind) ? gettext("Earned") : gettext("Not yet earned") });
      star.classList.toggle("earned", earned.includes(kind));
      star.classList.toggle("new", added.includes(kind));
      star.style.setProperty("--order", added.indexOf(kind));
      return element("li", {}, star, goal);
    });
    this.#find(".end-stars").replaceChildren(...items);
    announce(...added.map((kind) => gettext("A new star: {goal}.", { goal: GOALS[kind] })));
  }

  async #showMistake() {
    const button = this.#find(".deciding-move");
    const say = (/** @type {string} */ words) => {
      setText(button.firstElementChild, words);
      setText(button.lastElementChild, this.#mistake ? gettext("Show") : "");
      setAvailable(button, Boolean(this.#mistake));
    };
    say(gettext("Finding the move that decided it…"));
    try {
      this.#mistake = await findMistake(this.model.state);
      say(this.#mistake ? mistakeLine(this.#mistake, this.model.ownSide) : gettext("No single move decided it."));
    } catch {
      say(gettext("Review shows the move that decided it."));
    }
  }

  /**
   * @param {boolean} isOpen
   * @param {boolean} connected
   */
  #showNextStep(isOpen, connected) {
    const [button, level] = [this.#find(".next-step"), isOpen ? this.#nextLevel : 0];
    const candidates = [.../** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(REMATCH_BUTTONS))];
    const before = this.#rematch;
    this.#rematch = isOpen && !level ? candidates.find(({ hidden }) => !hidden) : undefined;
    // It would otherwise look ready, and pass a tap to a button that is not.
    if (this.#rematch !== before && this.#rematch?.hasAttribute("data-settling")) settle(button);
    for (const candidate of candidates) candidate.toggleAttribute("data-on-card", candidate === this.#rematch);
    const face = /** @type {HTMLImageElement} */ (button.firstElementChild);
    face.hidden = !level;
    if (level) face.src = faceOf(level);
    // While the player's own offer stands, the button keeps its place.
    const isWaiting = isOpen && this.model.state.you.includes(this.model.state.rematch_offer);
    setText(button.lastElementChild, level ? gettext("Next opponent: level {level}", { level }) : (this.#rematch?.textContent ?? gettext("Waiting for an answer…")));
    showButton(button, level || this.#rematch || isWaiting, level || (this.#rematch && connected));
  }
}
