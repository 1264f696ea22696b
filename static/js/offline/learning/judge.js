// @ts-check
// Has the server judge a lesson or a puzzle while it can be reached, and goes on by the answer sheet when it cannot.

import { rulesets } from "../../board/ruleset.js";
import { pageData } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { ask } from "../../study/ask.js";
import { sync } from "../sync.js";
import { currentRecord, pack } from "./pack.js";
import { note, resultsOf } from "./results.js";
import { answerFrom } from "./sheet.js";

// The server needs no search for these, so a slower answer means a failing connection.
const PATIENCE_MS = 5000;
// Once it has failed, this page does not make the visitor wait for it at each move.
let hasServerFailed = false;

/**
 * @typedef {import("../../study/exercise-types.js").Stage} Stage
 * @typedef {import("../../study/exercise-types.js").Feedback} Feedback
 */

/**
 * @param {Stage} stage
 * @param {Record<string, string>} fields
 * @param {Feedback} before
 * @returns {Promise<Feedback>}
 */
export async function judge(stage, fields, before) {
  const { url, fen, puzzle, step } = stage;
  const sheet = stage.sheet ?? pack()?.puzzles[puzzle ?? ""]?.stage.sheet;
  if (!sheet) return ask(url, fields);
  const exercise = step ?? { puzzle };
  // A puzzle that the device has answered in stays with it. The server would rate what is no longer a first try.
  const staysOffline = stage.offline || (puzzle && (before.offline || resultsOf(exercise).some(({ unsent }) => unsent)));
  /** @type {Feedback | null} */
  const served = staysOffline || hasServerFailed || !navigator.onLine ? null : await ask(url, fields, PATIENCE_MS).catch(unlessRefused);
  const feedback = served ?? { ...answerFrom(sheet, { ruleset: rulesets[stage.ruleset], fen }, fields), offline: true };
  const isFirstTry = !currentRecord().tried.has(puzzle ?? "");
  const moves = feedback.result === "solved" ? `${fields.moves} ${fields.move}`.trim() : "";
  const helped = Boolean(puzzle) && ["hint", "wrong", "revealed"].includes(feedback.result);
  const isKept = !(moves || helped) || note(exercise, { moves, helped, unsent: !served });
  if (served) return served;
  if (feedback.finished) sync();
  const detail = isKept ? feedback.detail : gettext("This browser would not store your result, so it will not count.");
  return { ...feedback, detail, progress: progressInWords(stage, isFirstTry) };
}

/** @param {{status?: number}} error */
function unlessRefused(error) {
  if (error.status && error.status < 500) throw error;
  hasServerFailed = true;
  return null;
}

/**
 * @param {Stage} stage
 * @param {boolean} isFirstTry
 * @returns {Record<string, string>}
 */
function progressInWords({ step }, isFirstTry) {
  const [record, units] = [currentRecord(), pageData("outline")];
  return step ? { finale: record.finale(step.lesson, units), course: record.courseInWords(units) } : { record: record.puzzlesInWords, share: record.toShare(isFirstTry) };
}
