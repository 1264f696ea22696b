// @ts-check
// What the server tells an exercise's page. The types are apart, so that no scripts name each other in a circle.

/**
 * @typedef {{moves: string[], headline: string, detail: string, better: boolean, marks: number[]}} Replay
 * @typedef {object} Stage
 * @property {string} url
 * @property {string} ruleset
 * @property {string} fen
 * @property {Feedback} prompt
 * @property {{title: string, url: string}} [lesson] One to offer afterwards.
 * @property {string} [puzzle] Its id, if it is a puzzle.
 * @property {{lesson: string, step: number}} [step] Which it is, if it is a lesson's step.
 * @property {Sheet} [sheet]
 * @property {boolean} [offline] It was opened without the server.
 * @typedef {object} Feedback As games/study/learn/exercises.py writes it.
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {Record<string, string>} forbidden
 * @property {string} result
 * @property {string} headline
 * @property {string} detail
 * @property {string} tone
 * @property {boolean} finished
 * @property {string[]} arrows
 * @property {string[]} bad_arrows
 * @property {number[]} marks
 * @property {string[]} refutation
 * @property {string} retry
 * @property {Replay[]} replays
 * @property {Record<string, string>} [progress]
 * @property {boolean} [offline] The device gave this answer.
 * @typedef {object} Sheet As games/study/learn/sheets.py writes it.
 * @property {string} draws
 * @property {number} quiet
 * @property {{hints: Partial<Feedback>[], answers: Record<string, Partial<Feedback>>}[]} positions Those of the solution.
 * @property {Partial<Feedback> | null} solution
 */

export {};
