// @ts-check
// The results that the device's copy of the record lacks: one for each exercise and day.

import { ownKeys, recallOwn, rememberOwn } from "../device.js";

const PREFIX = "learning:";

/**
 * @typedef {{puzzle?: string, lesson?: string, step?: number}} Exercise
 * @typedef {object} Outcome
 * @property {string} moves Up to the one that solved it, and empty if none has.
 * @property {boolean} helped
 * @property {boolean} unsent False if it was played online, so that the server has it already.
 * @typedef {Exercise & Outcome & {at: string, day: string}} Result
 */

const nameOf = (/** @type {Exercise} */ { puzzle, lesson, step }) => puzzle ?? `${lesson}:${step}`;
const keyOf = (/** @type {Result} */ result) => `${PREFIX}${result.day}:${nameOf(result)}`;

/** The date where the visitor is, like 2027-03-01. */
export const dayOf = (time = new Date()) => new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @returns {Result[]} The oldest first. */
export function results() {
  const kept = ownKeys().filter((key) => key.startsWith(PREFIX)).flatMap((key) => recallOwn(key, null) ?? []);
  return kept.sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export const resultsOf = (/** @type {Exercise} */ exercise) => results().filter((result) => nameOf(result) === nameOf(exercise));

/**
 * The day's first solution stands, and help is never forgotten.
 * @param {Exercise} exercise
 * @param {Outcome} outcome
 * @returns {boolean} False if the browser would not keep it.
 */
export function note(exercise, outcome) {
  const result = { ...exercise, ...outcome, at: new Date().toISOString(), day: dayOf() };
  /** @type {Result | null} */
  const earlier = recallOwn(keyOf(result), null);
  return Boolean(earlier?.moves) || rememberOwn(keyOf(result), { ...result, helped: outcome.helped || Boolean(earlier?.helped) });
}

/** @param {Result} sent It stays if it has changed since it was sent. */
export function forget(sent) {
  if (recallOwn(keyOf(sent), null)?.at === sent.at) rememberOwn(keyOf(sent), null);
}
