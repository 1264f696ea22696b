// @ts-check
// The engine's best lines, and in an ending that the tablebase has, the result of each move.

import { element, setProse } from "../dom.js";
import { engineSummary } from "./phrases.js";

/**
 * @typedef {object} Known
 * @property {{moves: string[], score: string}[]} [lines]
 * @property {{move: string, score: string, tone: string}[]} [tablebase]
 */

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} pane
 * @param {Known} known
 */
export function showEngineLines(pane, known) {
  const { lines = [], tablebase = [] } = known;
  setProse(pane.querySelector(".best-line"), engineSummary(/** @type {any} */ (known)));
  // Drawing them again would take a button from under a finger.
  const signature = JSON.stringify([lines, tablebase]);
  if (drawn.get(pane) === signature) return;
  drawn.set(pane, signature);
  pane.querySelector(".engine-lines")?.replaceChildren(...lines.map(({ moves, score }) => item(moves[0], score, moves.join("\u2002"))));
  pane.querySelector(".tablebase ul")?.replaceChildren(...tablebase.map(({ move, score, tone }) => item(move, score, move, tone)));
  pane.querySelector(".tablebase")?.toggleAttribute("hidden", !tablebase.length);
}

/**
 * @param {string} move
 * @param {string} score
 * @param {string} text
 */
function item(move, score, text, tone = "") {
  const parts = [element("strong", { class: tone }, score), " ", element("span")];
  setProse(parts[2], text);
  return element("li", {}, element("button", { type: "button", "data-action": "play", "data-move": move }, ...parts));
}
