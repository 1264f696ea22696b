// @ts-check
// A picture of a position in any ruleset, as templates/games/parts/small_board.html draws it.

import { element, svgElement } from "../dom.js";
import { isKing } from "../rules/moves.js";
import { readFen } from "../rules/notation.js";
import { sideOf } from "../rules/rules.js";

/**
 * @param {import("./ruleset.js").Ruleset} ruleset
 * @param {string} fen As the server writes it.
 * @param {string} bottom
 */
export function smallBoard(ruleset, fen, bottom) {
  const { size, squares, sides } = ruleset;
  const turned = (/** @type {number} */ line) => (bottom === "red" ? line : size - 1 - line);
  const pieces = [...readFen(fen, ruleset).cells].flatMap((piece, square) => {
    if (!piece) return [];
    const [, row, column] = squares[square - 1];
    const place = { x: -52, y: -52, width: 104, height: 104, transform: `matrix(.01 0 0 .01 ${turned(column)} ${turned(row)})` };
    const look = { "data-colour": sides[sideOf(piece)].colour, ...(isKing(piece) && { "data-piece": "king" }) };
    return svgElement("foreignObject", place, element("div", { class: "disc", ...look }));
  });
  // Each row's dark squares are the dashes of one line.
  const shift = squares[0][1] + squares[0][2];
  const rows = Array.from({ length: size }, (_, row) => `M${((row + shift) % 2) - 0.5} ${row}h${size}`).join("");
  return svgElement("svg", { class: "small-board", viewBox: `-.5 -.5 ${size} ${size}`, "aria-hidden": "true" }, svgElement("path", { d: rows }), ...pieces);
}
