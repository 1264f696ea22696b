// @ts-check
// The puzzles and the record that games/offline/learning/pack.py last gave this device.

import { recallOwn, rememberOwn } from "../device.js";
import { LearningRecord } from "./record.js";
import { dayOf, results } from "./results.js";

const KEY = "puzzle-pack";

/**
 * @typedef {{theme: string, grade: string, facts: string, stage: import("../../study/exercise-types.js").Stage}} Puzzle
 * @typedef {object} Pack
 * @property {string} edition
 * @property {string} ruleset
 * @property {string[]} nearest The ids of new puzzles, with the nearest to the visitor's rating first.
 * @property {Record<string, string>} daily An id for each date.
 * @property {Record<string, Puzzle>} puzzles
 * @property {import("./record.js").Stored} record
 */

/** @returns {Pack | null} */
export const pack = () => recallOwn(KEY, null);

export const keepPack = (/** @type {Pack} */ fresh) => rememberOwn(KEY, fresh);

export const currentRecord = () => new LearningRecord(pack()?.record, results(), dayOf());
