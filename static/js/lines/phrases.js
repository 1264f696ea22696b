// @ts-check
// What the private board says.

import { sideName } from "../table/words.js";
import { describeLine } from "./plan.js";

/**
 * @param {import("./plan.js").Plan} plan
 * @param {boolean} hasMoves Whether the side to move on the board can move.
 */
export function planStatus(plan, hasMoves) {
  const { state, line } = plan;
  const mover = sideName(plan.position.turn);
  const headline = hasMoves ? `${mover} to move.` : `${mover} has no move, and loses.`;
  if (plan.ply < state.ply) return { headline: "The game so far.", detail: "Lines start from its latest position.", tone: "calm", actions: ["new-line"] };
  if (state.status !== "playing") return { headline: "The game is over.", detail: "Go back to it for the result.", tone: "calm" };
  if (!state.actions.includes("conditional")) {
    return { headline, detail: "Nothing here is played. Make your real move in the game.", tone: "calm", actions: line.length ? ["new-line"] : [] };
  }
  if (!line.length) return { headline: `If ${mover} plays…`, detail: `Move for ${mover}, then make your reply. Only you see this board.`, tone: "calm" };
  const { conflict } = plan;
  if (conflict) return { headline, detail: `You already answer ${conflict.join(" with ")}. To save this line, remove that one.`, actions: ["new-line"] };
  if (line.length % 2) return { headline: hasMoves ? describeLine(line.slice(-1)) : headline, detail: hasMoves ? "Make your reply." : "", tone: "calm", actions: ["new-line"] };
  const last = `${describeLine(line.slice(-2))}.`;
  if (plan.isSaved) return { headline: last, detail: "Saved. The site will play it for you.", tone: "good", actions: ["new-line"] };
  return { headline: last, detail: line.length > 2 ? "Save the whole line, or go on." : "Save it, or go on with the line.", actions: ["save"] };
}

/** @param {{event: string | null, moves: string[], turn: string, you: string[]}} state */
export function movedOn({ event, moves, turn, you }) {
  const isOwnTurn = you.includes(turn);
  if (event === "conditional_played" && !isOwnTurn) return { headline: "Your reply was played.", detail: `The game went ${moves.slice(-2).join(" ")}.` };
  const latest = event === "undone" ? "A move was taken back." : `Its latest move is ${moves.at(-1)}.`;
  return { headline: "The game has moved on.", detail: isOwnTurn ? `${latest} It is your turn there.` : latest };
}
