// @ts-check
// Slow games' times, in words.

import { ngettext } from "../i18n.js";

/** @param {string} timeControl A slow game's. */
export const daysAMove = (timeControl) => ngettext("{count} day a move", "{count} days a move", parseInt(timeControl));

/**
 * Like ["2 days", "4 hours"]. It is rounded down, so that it never promises too much.
 * @param {number} milliseconds
 */
export function timeUnits(milliseconds) {
  const whole = Math.floor(milliseconds / 60_000);
  if (!whole) return [ngettext("{count} second", "{count} seconds", Math.floor(milliseconds / 1000))];
  const [days, hours, minutes] = [Math.floor(whole / 1440), Math.floor(whole / 60) % 24, whole % 60];
  return [
    days ? ngettext("{count} day", "{count} days", days) : "",
    hours ? ngettext("{count} hour", "{count} hours", hours) : "",
    minutes && !days ? ngettext("{count} minute", "{count} minutes", minutes) : "",
  ].filter(Boolean);
}

/** @param {number} milliseconds */
export const timeLeft = (milliseconds) => timeUnits(milliseconds).join(" ");
