// What any page with a board says about moves and touches.

import { farRowPassed, isCapture } from "../board/position.js";
import { labelOf, pathOf, ruleset, sideName } from "../board/ruleset.js";
import { squaresCrossed } from "../board/trail.js";
import { and, gettext, ngettext, or } from "../i18n.js";

// Longer routes are told by their ends.
const SQUARES_IN_STATUS = 9;
// By the codes in the server's `forbidden`.
const RULES = {
  most_pieces: gettext("You must take the most pieces."),
  by_a_king: gettext("You must capture with a king."),
  most_kings: gettext("You must take the most kings."),
  kings_earliest: gettext("You must take a king sooner."),
  land_to_capture: gettext("Land where you can capture again."),
  man_takes_king: gettext("A man cannot capture a king."),
  backward_capture: gettext("A man cannot capture backward."),
};

/** Like "11 to 18 to 25". */
export const describeRoute = (path) => path.map(labelOf).reduce((from, to) => gettext("{from} to {to}", { from, to }));

/** A move as it is written, but like "2x11x…x24" if it is too long for the status. */
export const briefly = (move) => move.replace(/^((?:[a-l]?\d+([x:])){2})(?:[a-l]?\d+[x:]){4,}/, "$1…$2");

/** Whether a status needs the board's squares numbered. */
export const namesSquares = ({ headline = "", detail = "" }) => /\d/.test(headline + detail);

/** A turn from `applyMove`, for the ear. */
export function describeTurn({ side, path, captured, crowned, before }) {
  const turn = { side: sideName(side), route: describeRoute(path), squares: and(captured.map(labelOf)) };
  if (!captured.length) return crowned ? gettext("{side} moves {route}, and is crowned.", turn) : gettext("{side} moves {route}.", turn);
  const passed = farRowPassed(before.pieces.get(path[0]), path.slice(0, -1));
  if (passed && !crowned) return gettext("{side} jumps {route}, capturing {squares}, and passes the far row uncrowned.", turn);
  if (passed && ruleset.crowns_in_passing) return gettext("{side} jumps {route}, capturing {squares}, and is crowned on {square}.", { ...turn, square: labelOf(passed) });
  return crowned ? gettext("{side} jumps {route}, capturing {squares}, and is crowned.", turn) : gettext("{side} jumps {route}, capturing {squares}.", turn);
}

function movesNamed(text, moves) {
  const typed = pathOf(text);
  // The Russian "cd4" names only the file that the piece leaves.
  const file = text.toLowerCase().match(/^([a-l])[-:x]?[a-l]\d+$/)?.[1];
  const hasEnds = (path) => path.at(-1) === typed.at(-1) && (file ? labelOf(path[0])[0] === file : typed.length === 2 && path[0] === typed[0]);
  const exact = moves.filter((move) => String(pathOf(move)) === String(typed));
  return exact.length ? exact : moves.filter((move) => hasEnds(pathOf(move)));
}

/** `{move}`, the legal move that the text names, or else `{refusal}`. */
export function findTyped(text, legal, forbidden = {}) {
  const fitting = movesNamed(text, legal);
  // Routes over the same squares take the same pieces.
  const ways = new Set(fitting.map((move) => String([...new Set(squaresCrossed(pathOf(move)))].sort())));
  if (ways.size === 1) return { move: fitting[0] };
  const rule = !fitting.length && legal.length && RULES[forbidden[movesNamed(text, Object.keys(forbidden))[0]]];
  if (rule) return { refusal: legal.some(isCapture) ? `${rule} ${jumpAdvice(legal.slice(0, 3).map(pathOf))}` : rule };
  if (fitting.length) return { refusal: gettext("More than one route fits: {moves}.", { moves: or(fitting) }) };
  return { refusal: legal.length ? gettext("That is not a legal move here. These are: {moves}.", { moves: legal.join(", ") }) : gettext("No move can be made just now.") };
}

function jumpAdvice(paths) {
  const fits = paths.flat().length <= SQUARES_IN_STATUS;
  const routes = paths.map((path) => describeRoute(fits ? path : [path[0], path.at(-1)]));
  return gettext("Jump {routes}.", { routes: or([...new Set(routes)]) });
}

/** For a board's `prompt`, which may be null: the status that stands until the jump is finished. */
export function promptStatus(prompt) {
  if (!prompt) return null;
  const headline = prompt.kind === "routes" ? gettext("More than one route.") : gettext("Keep jumping.");
  const farRow = { crowned: gettext("It is a king now."), passing: gettext("It stays a man.") }[prompt.farRow];
  const next = gettext("Jump next to {squares}.", { squares: or(prompt.next.map(labelOf)) });
  return { headline, detail: farRow ? `${farRow} ${next}` : next, tone: "", actions: ["cancel-move"] };
}

/** For a board's notice: a status to show, or `{spoken}` for screen readers only. */
export function noticeStatus({ kind, square, next, capturers, ends = next, rule = null, required = [], farRow = null }) {
  const places = { square: square && labelOf(square), squares: next && or(next.map(labelOf)) };
  switch (kind) {
    case "lifted":
      if (ends.includes(square)) return { headline: gettext("It can capture and come back."), detail: gettext("Choose it again, or jump to {squares}.", places) };
      if (ends.every((end) => next.includes(end))) return { spoken: gettext("{square} selected. It can go to {squares}.", places) };
      return { spoken: gettext("{square} selected. It can go to {squares}, and end on {ends}.", { ...places, ends: or(ends.map(labelOf)) }) };
    case "hopped":
    case "routes": {
      const { headline, detail } = promptStatus({ kind, next, farRow });
      return { spoken: `${headline} ${detail}` };
    }
    case "dropped":
      return { spoken: gettext("Move cancelled. No piece is selected.") };
    case "empty":
      return { spoken: gettext("Square {square} is empty. Choose a piece first.", places) };
    case "forbidden":
      return { headline: RULES[rule], detail: required.length ? jumpAdvice(required) : gettext("Choose another move.") };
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
