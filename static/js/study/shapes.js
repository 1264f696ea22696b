// @ts-check
// Arrows and circles travel in a PDN comment, as other programs write them: [%csl G15][%cal G1115,R2218].

import { labelOf, pathOf, ruleset } from "../board/ruleset.js";

/** @typedef {import("../board/shapes.js").Shape} Shape */

const COMMAND = / ?\[%(csl|cal) ([^\]]*)\]/g;
const SQUARES = { csl: /^([A-Z])([a-l]?\d\d?)$/, cal: /^([A-Z])([a-l]\d\d?|\d\d)([a-l]\d\d?|\d\d)$/ };

/** @type {(text: string, kind: "csl" | "cal") => Shape | null} */
function readShape(text, kind) {
  const [, colour, ...names] = text.trim().match(SQUARES[kind]) ?? [];
  const path = pathOf(names.join(" "));
  const isOnBoard = path.length && path.every((square) => square && square <= ruleset.squares.length);
  return isOnBoard && path[0] !== path[1] ? { path, colour } : null;
}

/**
 * A command that names no square of this board stays in the words, so that nothing is lost.
 * @param {string} text
 */
export function splitComment(text) {
  /** @type {Shape[]} */
  const shapes = [];
  const words = text.replace(COMMAND, (command, kind, list) => {
    const read = list.split(",").map((/** @type {string} */ one) => readShape(one, kind));
    if (!read.every(Boolean)) return command;
    shapes.push(...read);
    return "";
  });
  return { comment: shapes.length ? words.trim() : text, shapes };
}

/** @param {{comment: string, shapes: Shape[]}} notes The shapes come first, since a comment that is too long loses its end. */
export function joinComment({ comment, shapes }) {
  const commands = ["csl", "cal"].map((kind, index) => {
    const list = shapes.filter(({ path }) => path.length === index + 1).map(({ path, colour = "G" }) => colour + path.map((square) => labelOf(square).padStart(2, "0")).join(""));
    return list.length ? `[%${kind} ${list}]` : "";
  });
  return [commands.join(""), comment].filter(Boolean).join(" ");
}
