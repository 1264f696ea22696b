// @ts-check
// For test_learning.py: reads a list of questions, and writes what the device would answer to each.

import process from "node:process";
import { text } from "node:stream/consumers";
import { LearningRecord } from "../../static/js/offline/learning/record.js";
import { answerFrom } from "../../static/js/offline/learning/sheet.js";

/** @type {Record<string, (question: any) => unknown>} */
const ANSWERS = {
  moves: ({ sheet, ruleset, fen, asked }) => asked.map((/** @type {any} */ fields) => answerFrom(sheet, { ruleset, fen }, fields)),
  record({ stored, results, today, lesson, units }) {
    const record = new LearningRecord(stored, results, today);
    return { finale: record.finale(lesson, units), course: record.courseInWords(units), record: record.puzzlesInWords, share: record.toShare(true) };
  },
};

process.stdout.write(JSON.stringify(JSON.parse(await text(process.stdin)).map((/** @type {any} */ question) => ANSWERS[question.kind](question))));
