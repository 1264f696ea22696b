// What any page with a board says about moves and touches.

import { inColours } from "../colours.js";

export const sideName = (side) => (side === "red" ? "Red" : inColours("Black"));
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const joined = (type) => (items) => new Intl.ListFormat("en", { type }).format(items.map(String));
const [and, or] = [joined("conjunction"), joined("disjunction")];

/** A turn from `applyMove`, for the ear. */
export function describeTurn({ side, path, captured, crowned }) {
  const route = path.join(" to ");
  const action = captured.length ? `jumps ${route}, capturing ${and(captured)}` : `moves ${route}`;
  return `${sideName(side)} ${action}${crowned ? ", and is crowned" : ""}.`;
}

/** For a board's `prompt`, which may be null: the status that stands until the jump is finished. */
export function promptStatus(prompt) {
  if (!prompt) return null;
  const headline = prompt.kind === "routes" ? "More than one route." : "Keep jumping.";
  return { headline, detail: `Jump next to ${or(prompt.next)}.`, tone: "", actions: ["cancel-move"] };
}

/** For a board's notice: a status to show, or `{spoken}` for screen readers only. */
export function noticeStatus({ kind, square, next, capturers }) {
  switch (kind) {
    case "lifted":
      return { spoken: `${square} selected. It can go to ${or(next)}.` };
    case "hopped":
    case "routes": {
      const { headline, detail } = promptStatus({ kind, next });
      return { spoken: `${headline} ${detail}` };
    }
    case "dropped":
      return { spoken: "Move cancelled. No piece is selected." };
    case "empty":
      return { spoken: `Square ${square} is empty. Choose a piece first.` };
    case "unreachable":
      return capturers.length
        ? { headline: "Capturing is compulsory.", detail: `That piece must jump to ${or(next)}.` }
        : { headline: "That piece cannot go there.", detail: `It can go to ${or(next)}.` };
    case "must-capture":
      return {
        headline: "Capturing is compulsory.",
        detail: `Only the marked ${capturers.length > 1 ? "pieces" : "piece"} on ${and(capturers)} can move now.`,
      };
    case "blocked":
      return { headline: "That piece is blocked.", detail: "It has no free square to move to." };
    case "not-yours":
      return { headline: "That is the other side’s piece.", detail: "Choose a piece of the side to move." };
    default:
      return { spoken: "No move can be made just now." };
  }
}
