// @ts-check
// What the private board says.

import { sideName } from "../board/ruleset.js";
import { gettext } from "../i18n.js";
import { describeLine } from "./plan.js";

/**
 * @param {import("./plan.js").Plan} plan
 * @param {boolean} hasMoves Whether the side to move on the board can move.
 */
export function planStatus(plan, hasMoves) {
  const { state, line } = plan;
  const side = sideName(plan.position.turn);
  const headline = hasMoves ? gettext("{side} to move.", { side }) : gettext("{side} has no move, and loses.", { side });
  if (plan.ply < state.ply) return { headline: gettext("The game so far."), detail: gettext("Lines start from its latest position."), tone: "calm", actions: ["new-line"] };
  if (state.status !== "playing") return { headline: gettext("The game is over."), detail: gettext("Go back to it for the result."), tone: "calm" };
  if (!state.actions.includes("conditional")) {
    return { headline, detail: gettext("Nothing here is played. Make your real move in the game."), tone: "calm", actions: line.length ? ["new-line"] : [] };
  }
  if (!line.length) return { headline: gettext("If {side} plays…", { side }), detail: gettext("Move for {side}, then make your reply. Only you see this board.", { side }), tone: "calm" };
  const { conflict } = plan;
  if (conflict) return { headline, detail: gettext("You already answer {move} with {reply}. To save this line, remove that one.", { move: conflict[0], reply: conflict[1] }), actions: ["new-line"] };
  if (line.length % 2) return { headline: hasMoves ? describeLine(line.slice(-1)) : headline, detail: hasMoves ? gettext("Make your reply.") : "", tone: "calm", actions: ["new-line"] };
  const last = `${describeLine(line.slice(-2))}.`;
  if (plan.isSaved) return { headline: last, detail: gettext("Saved. The site will play it for you."), tone: "good", actions: ["new-line"] };
  return { headline: last, detail: line.length > 2 ? gettext("Save the whole line, or go on.") : gettext("Save it, or go on with the line."), actions: ["save"] };
}

/** @param {{event: string | null, moves: string[], turn: string, you: string[]}} state */
export function movedOn({ event, moves, turn, you }) {
  const isOwnTurn = you.includes(turn);
  if (event === "conditional_played" && !isOwnTurn) return { headline: gettext("Your reply was played."), detail: gettext("The game went {moves}.", { moves: moves.slice(-2).join(" ") }) };
  const latest = event === "undone" ? gettext("A move was taken back.") : gettext("Its latest move is {move}.", { move: moves.at(-1) });
  return { headline: gettext("The game has moved on."), detail: isOwnTurn ? [latest, gettext("It is your move there.")].join(" ") : latest };
}
