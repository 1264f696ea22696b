// @ts-check
// The small boards of a round, their clocks, and the countdown to the next round.

import { readFen } from "../board/position.js";
import { colourOf, pathOf, place } from "../board/ruleset.js";
import { element, setText, svgElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { minutesAndSeconds } from "../match/limits.js";
import { timeLeft, timeUnits } from "../table/days.js";

/** @typedef {{fen: string, last_move: string | null, turn: string | null, slow: boolean, clock: Record<string, number> | null, clock_running: string | null, forfeit_in: number | null}} Game */
/** @typedef {{boards: Record<string, Game>, next_round_in: number | null}} Boards */

const TICK_MS = 250;
const LATE_WITH_MS_LEFT = 160_000;
const HOUR_MS = 3_600_000;

export class LiveBoards {
  /** @type {Boards} */
  #latest = { boards: {}, next_round_in: null };
  #heardAt = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    setInterval(() => this.draw(), TICK_MS);
  }

  /** @param {Boards} latest */
  set(latest) {
    [this.#latest, this.#heardAt] = [latest, performance.now()];
    this.draw();
  }

  draw() {
    const passed = performance.now() - this.#heardAt;
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-game]"))) {
      const game = this.#latest.boards[card.dataset.game ?? ""];
      drawPosition(/** @type {SVGElement} */ (card.querySelector("svg")), game);
      for (const seat of /** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll(".seat"))) {
        const time = seat.querySelector(".time");
        seat.toggleAttribute("data-to-move", game?.turn === seat.dataset.seat);
        time?.setAttribute("data-without-clock", gettext("to move"));
        if (time) setText(time, game ? clockFace(game, seat.dataset.seat ?? "", passed) : "");
      }
      const late = card.querySelector(".late");
      const name = card.querySelector("[data-to-move] bdi")?.textContent ?? "";
      if (late) setText(late, lateWords(name, game?.forfeit_in ? game.forfeit_in - passed : Infinity));
    }
    const wait = this.#latest.next_round_in;
    for (const words of this.root.querySelectorAll("[data-countdown]")) setText(words, wait === null ? "" : countdown(wait - passed));
  }
}

/**
 * @param {Game} game
 * @param {string} side
 * @param {number} passed Milliseconds since the server said so.
 */
export function clockFace({ clock, clock_running: running, slow }, side, passed) {
  if (!clock) return "";
  const left = Math.max(0, clock[side] - (side === running ? passed : 0));
  if (!slow) return minutesAndSeconds(Math.floor(left / 1000));
  return side === running ? timeUnits(left)[0] : "";
}

/**
 * So that the room can call a missing player's name.
 * @param {string} name
 * @param {number} left Milliseconds until they forfeit.
 */
export function lateWords(name, left) {
  return left > LATE_WITH_MS_LEFT ? "" : gettext("Waiting for {name}, {time}", { name, time: minutesAndSeconds(Math.ceil(Math.max(0, left) / 1000)) });
}

/** @param {number} left In milliseconds. */
export function countdown(left) {
  if (left <= 0) return gettext("The next round is starting…");
  return gettext("Next round in {time}.", { time: left > HOUR_MS ? timeLeft(left) : minutesAndSeconds(Math.ceil(left / 1000)) });
}

/**
 * @param {SVGElement} svg
 * @param {Game | undefined} game
 */
function drawPosition(svg, game) {
  const shown = `${game?.fen} ${game?.last_move}`;
  if (svg.dataset.shown === shown) return;
  svg.dataset.shown = shown;
  for (const shape of svg.querySelectorAll("rect, foreignObject")) shape.remove();
  if (!game) return;
  for (const square of game.last_move ? pathOf(game.last_move) : []) {
    const { row, column } = place(square);
    svg.append(svgElement("rect", { class: "last", x: column - 0.5, y: row - 0.5, width: 1, height: 1 }));
  }
  for (const [square, { side, king }] of readFen(game.fen).pieces) {
    const { row, column } = place(square);
    const box = { x: -52, y: -52, width: 104, height: 104, transform: `matrix(.01 0 0 .01 ${column} ${row})` };
    svg.append(svgElement("foreignObject", box, element("div", { class: "disc", "data-colour": colourOf(side), "data-piece": king ? "king" : "man" })));
  }
}
