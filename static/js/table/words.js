// What any page with a board says about moves and touches.

export const sideName = (side) => (side === "red" ? "Red" : "Black");
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const joined = (type) => (items) => new Intl.ListFormat("en", { type }).format(items.map(String));
const [and, or] = [joined("conjunction"), joined("disjunction")];

/** A turn from `applyMove`, for the ear. */
export function describeTurn({ side, path, captured, crowned }) {
  const route = path.join(" to ");
  const action = captured.length ? `jumps ${route}, capturing ${and(captured)}` : `moves ${route}`;
  return `${sideName(side)} ${action}${crowned ? ", and is crowned" : ""}.`;
}

/** For a board's notice: a status to show, or `{spoken}` for screen readers only. */
export function noticeStatus({ kind, square, next, capturers }) {
  const actions = ["cancel-move"];
  switch (kind) {
    case "lifted":
      return { spoken: `${square} selected. It can go to ${or(next)}.` };
    case "hopped":
      return { headline: "Keep jumping.", detail: `Go on to ${or(next)}, or cancel.`, actions };
    case "routes":
      return { headline: "More than one route leads there.", detail: `Choose the next jump: ${or(next)}.`, actions };
    case "must-capture":
      return {
        headline: "Capturing is compulsory.",
        detail: `Only the marked ${capturers.length > 1 ? "pieces" : "piece"} on ${and(capturers)} can move now.`,
      };
    case "blocked":
      return { headline: "That piece is blocked.", detail: "It has no free square to move to." };
    case "not-yours":
      return { headline: "That piece belongs to the other side.", detail: "Choose a piece of the side to move." };
    default:
      return {};
  }
}
