// @ts-check
// The ruleset in view, as games/templatetags/boards.py describes it. A page shows one at a time.

import { pageData, setText } from "../dom.js";
import { gettext, inflect } from "../i18n.js";

/** @typedef {import("../rules/rules.js").Ruleset} Ruleset */

/** @type {Record<string, Ruleset>} */
export const rulesets = pageData("rulesets") ?? {};
export let [ruleset] = Object.values(rulesets);

/** @param {string} code */
export function chooseRuleset(code) {
  ruleset = rulesets[code];
}

/** @type {Record<string, [man: string, king: string]>} */
const PIECES = {
  red: [gettext("red man"), gettext("red king")],
  black: [gettext("black man"), gettext("black king")],
  white: [gettext("white man"), gettext("white king")],
};

export const sideName = (/** @type {string} */ side) => ruleset.sides[side].name;
export const colourOf = (/** @type {string} */ side) => ruleset.sides[side].colour;
export const labelOf = (/** @type {number} */ square) => ruleset.squares[square - 1][0];
export const pieceName = (/** @type {{side: string, king: boolean}} */ { side, king }) => PIECES[colourOf(side)][Number(king)];

/** @param {string} text A move, written with the squares' labels or their numbers. */
export function pathOf(text) {
  const names = text.toLowerCase().match(/[a-l]?\d+/g) ?? [];
  return names.map((name) => Number(name) || ruleset.squares.findIndex(([label]) => label === name) + 1);
}

/**
 * A square's row and column on screen, from the top left, with `bottom`'s side nearest.
 * @param {number} square
 */
export function place(square, bottom = "red") {
  const [, row, column] = ruleset.squares[square - 1];
  return bottom === "red" ? { row, column } : { row: ruleset.size - 1 - row, column: ruleset.size - 1 - column };
}

/**
 * The square there, or 0 for a light one or outside the board.
 * @param {number} row
 * @param {number} column
 */
export function squareAt(row, column, bottom = "red") {
  return 1 + ruleset.squares.findIndex((_, index) => {
    const found = place(index + 1, bottom);
    return found.row === row && found.column === column;
  });
}

/**
 * @param {number} from
 * @param {number} to
 */
export function squaresBetween(from, to) {
  const [start, end] = [place(from), place(to)];
  const [down, right] = [Math.sign(end.row - start.row), Math.sign(end.column - start.column)];
  return Array.from({ length: Math.abs(end.row - start.row) - 1 }, (_, step) =>
    squareAt(start.row + down * (step + 1), start.column + right * (step + 1)),
  );
}

/** @param {HTMLElement} panel One in which the ruleset can be changed. Its words and choices follow. */
export function showRuleset(panel) {
  const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLInputElement>} */ (panel.querySelectorAll(selector));
  for (const part of all("[data-ruleset]")) part.hidden = rulesets[part.dataset.ruleset ?? ""] !== ruleset;
  for (const radio of all("[name=draws]")) radio.disabled = !ruleset.draws.includes(radio.value);
  for (const [side, { name, letter }] of Object.entries(ruleset.sides)) {
    for (const span of all(`[data-side-name=${side}]`)) setText(span, inflect(name, span.closest("[data-form]")?.getAttribute("data-form") ?? ""));
    for (const span of all(`[data-fen-letter=${side}]`)) setText(span, letter);
  }
}
