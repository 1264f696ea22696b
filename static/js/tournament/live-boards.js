// @ts-check
// The small boards of a round, their clocks, and the countdown to the next round.

import { place } from "../board/geometry.js";
import { pathOf, readFen } from "../board/position.js";
import { setText, svgElement } from "../dom.js";
import { minutesAndSeconds } from "../match/limits.js";
import { daysOf, timeLeft } from "../table/days.js";

/** @typedef {{fen: string, last_move: string | null, turn: string | null, time_control: string | null, clock: Record<string, number> | null, clock_running: string | null, forfeit_in: number | null}} Game */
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
        if (time) setText(time, game ? clockFace(game, seat.dataset.seat ?? "", passed) : "");
      }
      const late = card.querySelector(".late");
      const name = card.querySelector("[data-to-move] bdi")?.textContent ?? "";
      if (late) setText(late, lateNote(name, game?.forfeit_in ? game.forfeit_in - passed : Infinity));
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
export function clockFace({ clock, clock_running: running, time_control: control }, side, passed) {
  if (!clock) return "";
  const left = Math.max(0, clock[side] - (side === running ? passed : 0));
  if (!daysOf(control)) return minutesAndSeconds(Math.floor(left / 1000));
  return side === running ? timeLeft(left).split(" ").slice(0, 2).join(" ") : "";
}

/**
 * So that the room can call a missing player's name.
 * @param {string} name
 * @param {number} left Milliseconds until they forfeit.
 */
export function lateNote(name, left) {
  return left > LATE_WITH_MS_LEFT ? "" : `Waiting for ${name}, ${minutesAndSeconds(Math.ceil(Math.max(0, left) / 1000))}`;
}

/** @param {number} left In milliseconds. */
export function countdown(left) {
  if (left <= 0) return "The next round is starting…";
  return `Next round in ${left > HOUR_MS ? timeLeft(left) : minutesAndSeconds(Math.ceil(left / 1000))}.`;
}

/**
 * @param {SVGElement} svg
 * @param {Game | undefined} game
 */
function drawPosition(svg, game) {
  const shown = `${game?.fen} ${game?.last_move}`;
  if (svg.dataset.shown === shown) return;
  svg.dataset.shown = shown;
  svg.replaceChildren();
  if (!game) return;
  for (const square of game.last_move ? pathOf(game.last_move) : []) {
    const { row, column } = place(square);
    svg.append(svgElement("rect", { class: "last", x: 10 * column, y: 10 * row, width: 10, height: 10 }));
  }
  for (const [square, { side, king }] of readFen(game.fen).pieces) {
    const { row, column } = place(square);
    const centre = { cx: 10 * column + 5, cy: 10 * row + 5 };
    svg.append(svgElement("circle", { class: side, r: 3.8, ...centre }));
    if (king) svg.append(svgElement("circle", { class: "crown", r: 1.7, ...centre }));
  }
}
