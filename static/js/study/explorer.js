// @ts-check
// What has been played from the position on the board, in the chosen set of games, and what the engine's book plays.

import { colourOf, sideName } from "../board/ruleset.js";
import { element, onActions, setProse, setText } from "../dom.js";
import { gettext, locale, ngettext } from "../i18n.js";
import { recallOwn, rememberOwn } from "../offline/device.js";
import { lookUp } from "./ask.js";
import { recallPlace, rememberPlace } from "./place.js";

const SETTLE_MS = 200;
const CATCH_UP_MS = 1000;
const won = (/** @type {string} */ side) => gettext("{side} won", { side: sideName(side) });
/** @type {Record<string, () => string>} */
const RESULTS = { "1-0": () => won("red"), "0-1": () => won("black"), "1/2-1/2": () => gettext("Drawn"), "0-0": () => gettext("Both lost") };
/** @type {Record<string, string>} */
const NONE = {
  mine: gettext("None of your finished games has reached this position."),
  rated: gettext("No rated game here has reached this position."),
};

/**
 * @typedef {{move: string, games: number, red: number, draws: number, black: number}} Played
 * @typedef {{move: string, opening: string?, line: string[]}} BookMove
 * @typedef {{title: string, year: number, result: string, url: string}} Game
 * @typedef {{total: number, rules: string, url: string}} Elsewhere The games under another ruleset.
 * @typedef {{total: number, moves: Played[], book: BookMove[], games: Game[], opening: string?, search: string?, whole: boolean, elsewhere: Elsewhere?}} Answer
 */

const count = (/** @type {number} */ number) => number.toLocaleString(locale);

export class Explorer {
  #question = {};
  #fen = "";
  #asked = "";
  #timer = 0;
  /** @type {{source: string, fen: string, games: number, scroll: number} | null} The list as the visitor left it, until it is back. */
  #left = recallPlace("explorer");

  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    this.source = /** @type {HTMLSelectElement} */ (pane.querySelector("select"));
    const last = this.#left?.source ?? (pane.querySelector("option[selected]") ? "" : recallOwn("explorer", ""));
    if ([...this.source.options].some(({ value }) => value === last)) this.source.value = last;
    this.source.addEventListener("change", () => {
      rememberOwn("explorer", this.source.value);
      this.refresh();
    });
    onActions(pane, { more: () => this.#ask(this.#find(".games").childElementCount), "explore-again": () => this.#ask() });
    addEventListener("pagehide", () => rememberPlace("explorer", this.#place));
    // It is asked only while it is on the page.
    new ResizeObserver(() => this.refresh()).observe(pane);
  }

  get #place() {
    return { source: this.source.value, fen: this.#fen, games: this.#find(".games").childElementCount, scroll: this.#find(".answer").scrollTop };
  }

  /**
   * @param {object} question
   * @param {string} fen
   */
  show(question, fen) {
    [this.#question, this.#fen] = [{ ...question, draws: "none" }, fen];
    this.refresh();
  }

  refresh() {
    const wanted = JSON.stringify([this.#question, this.source.value]);
    if (wanted === this.#asked || !this.pane.offsetWidth) return;
    this.#asked = wanted;
    // The moves of the last position must not be played in this one.
    this.#find(".found").inert = true;
    this.#askIn(SETTLE_MS);
  }

  /** @param {number} milliseconds */
  #askIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), milliseconds);
  }

  async #ask(skip = 0) {
    const asked = this.#asked;
    /** @type {Answer | Error} */
    const answer = await lookUp(this.pane.dataset.url, { ...this.#question, source: this.source.value, skip }).catch((error) => error);
    if (asked !== this.#asked) return;
    const hasFailed = answer instanceof Error;
    this.#find("[data-action=explore-again]").hidden = !hasFailed;
    Object.assign(this.#find(".found"), { hidden: hasFailed, inert: false });
    if (hasFailed) return setText(this.#find(".summary"), answer.message);
    if (!skip) this.#draw(answer);
    const games = this.#find(".games");
    if (skip === games.childElementCount) games.append(...answer.games.map((game) => this.#gameRow(game)));
    this.#find("[data-action=more]").hidden = games.childElementCount >= answer.total;
    if (!answer.whole) this.#askIn(CATCH_UP_MS);
    else this.#returnToPlace(answer.games.length > 0);
  }

  /** @param {boolean} mayHaveMore */
  #returnToPlace(mayHaveMore) {
    const [left, { source, fen, games }] = [this.#left, this.#place];
    if (left?.source === source && left.fen === fen) {
      if (mayHaveMore && games < left.games) return void this.#ask(games);
      this.#find(".answer").scrollTop = left.scroll;
    }
    this.#left = null;
  }

  /** @param {Answer} answer */
  #draw({ total, moves, book, opening, search, whole, elsewhere }) {
    const none = elsewhere ? gettext("No game under this board’s rules") : NONE[this.source.value] ?? gettext("No game in this collection reaches this position.");
    const found = total ? ngettext("{count} game", "{count} games", total, { count: count(total) }) : !book.length && none;
    setText(this.#find(".summary"), [opening, whole ? found : gettext("Still reading the games: {count} so far…", { count: count(total) })].filter(Boolean).join(" · "));
    // With no games, the book comes first.
    setText(this.#find(".no-games"), whole && !found ? none : "");
    this.#find(".book").hidden = !book.length;
    this.#find(".book ul").replaceChildren(...book.map(bookRow));
    this.#find(".elsewhere").hidden = !elsewhere;
    if (elsewhere) this.#find(".elsewhere").replaceChildren(elsewhereLink(elsewhere));
    this.#find(".played").replaceChildren(...moves.map(playedRow));
    this.#find(".legend").hidden = !moves.length;
    this.#find(".games").replaceChildren();
    Object.assign(this.#find(".search-link"), { href: search ?? "", hidden: !(search && total) });
    this.#find(".answer").scrollTop = 0;
  }

  /** @param {Game} game */
  #gameRow({ title, year, result, url }) {
    const link = new URL(url, location.href);
    link.searchParams.set("at", this.#fen);
    const facts = [year, RESULTS[result]?.()].filter(Boolean).join(" · ");
    return element("li", {}, element("a", url ? { href: link } : {}, element("span", {}, title), " ", element("small", {}, facts)));
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.pane.querySelector(selector));
  }
}

/** @param {Elsewhere} elsewhere */
function elsewhereLink({ total, rules, url }) {
  return element("a", { href: url }, ngettext("{count} game under {ruleset} rules", "{count} games under {ruleset} rules", total, { count: count(total), ruleset: rules }));
}

/** @param {BookMove} row */
function bookRow({ move, opening, line }) {
  const parts = [element("strong", {}, move), " ", ...(opening ? [element("em", {}, opening), " "] : []), element("span")];
  setProse(parts.at(-1), line.join("\u2002"));
  return element("li", {}, element("button", { type: "button", "data-action": "play", "data-move": move }, ...parts));
}

/** @param {Played} played */
function playedRow({ move, games, red, draws, black }) {
  const bar = Object.entries({ red, draws, black }).flatMap(([name, number]) => {
    const share = element("span", name === "draws" ? {} : { "data-colour": colourOf(name) }, count(number));
    share.style.flexGrow = number;
    return number ? [share] : [];
  });
  const figures = { move, games, first_side: sideName("red"), firstWins: red, draws, second_side: sideName("black"), secondWins: black };
  const label = gettext("{move}: {games} played. {first_side} won {firstWins}, {draws} drawn, {second_side} won {secondWins}.", figures);
  const parts = [element("strong", {}, move), element("span", {}, count(games)), element("span", { class: "results" }, ...bar)];
  return element("li", {}, element("button", { type: "button", "data-action": "play", "data-move": move, "aria-label": label }, ...parts));
}
