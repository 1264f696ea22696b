// @ts-check
// Answers in an exercise as the server would, from the sheet that games/study/learn/sheets.py made.

import { State } from "../../rules/state.js";

/**
 * @typedef {import("../../study/exercise-types.js").Feedback} Feedback
 * @typedef {import("../../study/exercise-types.js").Sheet} Sheet
 */

/** What a sheet leaves out. */
const EMPTY = { moves: [], result: "", headline: "", detail: "", tone: "", finished: false, arrows: [], bad_arrows: [], marks: [], refutation: [], retry: "", replays: [] };

/**
 * @param {Sheet} sheet
 * @param {{ruleset: import("../../rules/rules.js").Ruleset, fen: string}} start
 * @param {Record<string, string>} fields As the runner posts them.
 * @returns {Feedback}
 */
export function answerFrom({ draws, quiet, positions, solution }, { ruleset, fen }, { action, move, moves, hinted }) {
  const { hints, answers } = positions[moves.split(" ").filter(Boolean).length / 2];
  const found = action === "hint" ? hints[hinted ? 1 : 0] : action === "solution" ? solution : answers[move];
  const feedback = { ...EMPTY, ...found };
  const choices = feedback.finished ? { legal: [], forbidden: {} } : State.start(ruleset, { draws, fen, quiet }).play(feedback.moves).choices();
  return { ...feedback, ...choices };
}
