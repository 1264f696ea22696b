// @ts-check
// Each question takes this page's review a step further.

import { ask, pause, timeZone } from "./ask.js";

const BUSY_PAUSE_MS = 1500;

/**
 * @param {number} turns
 * @param {(done: number, total: number) => void} onProgress
 * @returns {Promise<any>} The whole review. A failure is an Error whose message is fit to show.
 */
export async function fetchReport(turns, onProgress) {
  for (;;) {
    try {
      const answer = await ask(location.pathname, { turns, tz: timeZone() });
      onProgress(answer.done, answer.total);
      if (answer.verdicts) return answer;
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code !== "busy") throw error;
      await pause(BUSY_PAUSE_MS);
    }
  }
}
