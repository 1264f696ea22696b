// @ts-check
// Slow games' times, in words.

import { plural } from "./words.js";

/**
 * 0 unless it is a slow game's.
 * @param {string | null} timeControl
 */
export const daysOf = (timeControl) => Number(timeControl?.match(/^\s*(\d+) *d/i)?.[1] ?? 0);

/** @param {string | null} timeControl */
export const clockName = (timeControl) => (daysOf(timeControl) ? `${plural(daysOf(timeControl), "day")} a move` : timeControl);

/**
 * Like "2 days 4 hours". It is rounded down, so that it never promises too much.
 * @param {number} milliseconds
 */
export function timeLeft(milliseconds) {
  const minutes = Math.floor(milliseconds / 60_000);
  /** @type {[number, string][]} */
  const parts = [[Math.floor(minutes / 1440), "day"], [Math.floor(minutes / 60) % 24, "hour"], [minutes % 60, "minute"]];
  const shown = (minutes >= 1440 ? parts.slice(0, 2) : parts.slice(1)).filter(([count]) => count > 0);
  return shown.map((part) => plural(...part)).join(" ") || plural(Math.floor(milliseconds / 1000), "second");
}
