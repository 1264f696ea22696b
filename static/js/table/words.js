// What any page with a board says about moves and touches.

import { labelOf, pathOf, sideName } from "../board/ruleset.js";
import { and, gettext, ngettext, or } from "../i18n.js";

/** Like "11 to 18 to 25". */
export const describeRoute = (path) => path.map(labelOf).reduce((from, to) => gettext("{from} to {to}", { from, to }));

/** A turn from `applyMove`, for the ear. */
export function describeTurn({ side, path, captured, crowned }) {
  const turn = { side: sideName(side), route: describeRoute(path), squares: and(captured.map(labelOf)) };
  if (!captured.length) return crowned ? gettext("{side} moves {route}, and is crowned.", turn) : gettext("{side} moves {route}.", turn);
  return crowned ? gettext("{side} jumps {route}, capturing {squares}, and is crowned.", turn) : gettext("{side} jumps {route}, capturing {squares}.", turn);
}

/** `{move}`, the legal move that the text names, or else `{refusal}`. */
export function findTyped(text, legal) {
  const typed = pathOf(text);
  const exact = legal.filter((move) => String(pathOf(move)) === String(typed));
  const fitting = exact.length ? exact : legal.filter((move) => String([pathOf(move)[0], pathOf(move).at(-1)]) === String(typed));
  if (fitting.length === 1) return { move: fitting[0] };
  if (fitting.length) return { refusal: gettext("More than one route fits: {moves}.", { moves: or(fitting) }) };
  return { refusal: legal.length ? gettext("That is not a legal move here. These are: {moves}.", { moves: legal.join(", ") }) : gettext("No move can be made just now.") };
}

/** For a board's `prompt`, which may be null: the status that stands until the jump is finished. */
export function promptStatus(prompt) {
  if (!prompt) return null;
  const headline = prompt.kind === "routes" ? gettext("More than one route.") : gettext("Keep jumping.");
  return { headline, detail: gettext("Jump next to {squares}.", { squares: or(prompt.next.map(labelOf)) }), tone: "", actions: ["cancel-move"] };
}

/** For a board's notice: a status to show, or `{spoken}` for screen readers only. */
export function noticeStatus({ kind, square, next, capturers }) {
  const places = { square: square && labelOf(square), squares: next && or(next.map(labelOf)) };
  switch (kind) {
    case "lifted":
      return { spoken: gettext("{square} selected. It can go to {squares}.", places) };
    case "hopped":
    case "routes": {
      const { headline, detail } = promptStatus({ kind, next });
      return { spoken: `${headline} ${detail}` };
    }
    case "dropped":
      return { spoken: gettext("Move cancelled. No piece is selected.") };
    case "empty":
      return { spoken: gettext("Square {square} is empty. Choose a piece first.", places) };
    case "unreachable":
      return capturers.length
        ? { headline: gettext("Capturing is compulsory."), detail: gettext("That piece must jump to {squares}.", places) }
        : { headline: gettext("That piece cannot go there."), detail: gettext("It can go to {squares}.", places) };
    case "must-capture":
      return {
        headline: gettext("Capturing is compulsory."),
        detail: ngettext("Only the marked piece on {squares} can move now.", "Only the marked pieces on {squares} can move now.", capturers.length, { squares: and(capturers.map(labelOf)) }),
      };
    case "blocked":
      return { headline: gettext("That piece is blocked."), detail: gettext("It has no free square to move to.") };
    case "not-yours":
      return { headline: gettext("That is the other side’s piece."), detail: gettext("Choose a piece of the side to move.") };
    default:
      return { spoken: gettext("No move can be made just now.") };
  }
}
