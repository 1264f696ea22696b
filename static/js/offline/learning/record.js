// @ts-check
// The visitor's record as it will stand once the server has taken the device's results, in the server's words.

import { gettext, ngettext } from "../../i18n.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const NOTHING = { completed: [], tried: [], finished: [], in_a_row: 0, solved: 0, streak: 0, last_day: null };

/**
 * @typedef {{completed: string[], tried: string[], finished: string[], in_a_row: number, solved: number, streak: number, last_day: string | null}} Stored
 * @typedef {Record<string, number>} Unit The number of steps in each of its lessons, by slug.
 */

const dayNumber = (/** @type {string} */ day) => Date.parse(day) / DAY_MS;

export class LearningRecord {
  /**
   * @param {Stored | undefined} stored
   * @param {import("./results.js").Result[]} results The oldest first.
   * @param {string} today
   */
  constructor(stored, results, today) {
    /** @type {Stored} */
    const { completed, tried, finished, in_a_row: inARow, solved, streak, last_day: lastDay } = stored ?? NOTHING;
    this.completed = new Set(completed);
    this.tried = new Set(tried);
    this.finished = new Set(finished);
    this.inARow = inARow;
    this.solved = solved;
    this.days = new Set(lastDay ? Array.from({ length: streak }, (_, back) => dayNumber(lastDay) - back) : []);
    this.today = dayNumber(today);
    for (const result of results) this.#add(result);
  }

  /** @param {import("./results.js").Result} result */
  #add({ puzzle, lesson, step, moves, helped, day }) {
    if (moves) this.days.add(dayNumber(day));
    if (!puzzle) return this.completed.add(`lesson:${lesson}:${step}`);
    if (moves) this.finished.add(puzzle);
    if (this.tried.has(puzzle)) return;
    this.tried.add(puzzle);
    this.inARow = helped ? 0 : this.inARow + 1;
    this.solved += Number(!helped);
  }

  /** It stands until a whole day has been missed. */
  get streak() {
    const last = Math.max(...this.days);
    let count = 0;
    while (last >= this.today - 1 && this.days.has(last - count)) count += 1;
    return count;
  }

  /**
   * @param {string} lesson
   * @param {number} steps
   * @returns {number} 0 if the lesson is done.
   */
  firstUnsolved(lesson, steps) {
    if (this.completed.has(`lesson:${lesson}`)) return 0;
    return 1 + Array.from({ length: steps }, (_, index) => this.completed.has(`lesson:${lesson}:${index + 1}`)).indexOf(false);
  }

  /** @param {Unit[]} units */
  lessonsLeft(units) {
    return units.flatMap(Object.entries).filter(([lesson, steps]) => this.firstUnsolved(lesson, steps)).length;
  }

  /** @param {Unit[]} units */
  courseInWords(units) {
    const [total, { streak }] = [units.flatMap(Object.keys).length, this];
    const done = ngettext("{done} of {count} lesson", "{done} of {count} lessons", total, { done: total - this.lessonsLeft(units) });
    return streak ? `${done} · ${ngettext("{count}-day streak", "{count}-day streak", streak)}` : done;
  }

  /**
   * The heading after a lesson's last step.
   * @param {string} lesson
   * @param {Unit[]} units
   */
  finale(lesson, units) {
    const unit = /** @type {Unit} */ (units.find((one) => lesson in one));
    const number = this.firstUnsolved(lesson, unit[lesson]);
    if (number) return gettext("Step {number} is still to do.", { number });
    if (!this.lessonsLeft(units)) return gettext("Course complete!");
    return this.lessonsLeft([unit]) ? gettext("Lesson complete!") : gettext("Unit complete!");
  }

  get puzzlesInWords() {
    const inARow = ngettext("{count} in a row", "{count} in a row", this.inARow);
    return [gettext("Offline: not rated"), inARow, ngettext("{count} solved unaided", "{count} solved unaided", this.solved)].join(" · ");
  }

  /** @param {boolean} isFirstTry */
  toShare(isFirstTry) {
    const solved = isFirstTry ? gettext("I solved this puzzle at the first try.") : gettext("I solved this puzzle.");
    const days = this.streak > 1 && ngettext("That makes {count} day in a row.", "That makes {count} days in a row.", this.streak);
    return [solved, days, gettext("Can you find the move?")].filter(Boolean).join(" ");
  }
}
