// @ts-check
// The limits that run out with no message from the server: the wait for a claim, and the last minute for a move.

import { playAlert } from "../table/sound.js";
import { lastMinuteWarning } from "./limits.js";
import { absence } from "./phrases.js";

const TICK_MS = 500;

/**
 * @param {any} model
 * @param {{tell(words: object | null): void, tick(): void}} page `tell` is called once for each, and `tick` while a time is shown.
 * @param {AbortSignal} signal
 */
export function countDown(model, { tell, tick }, signal) {
  let [couldClaim, wasWarned] = [false, false];
  const timer = setInterval(() => {
    const [seconds, warning] = [model.secondsToClaim, lastMinuteWarning(model)];
    if (seconds === 0 && !couldClaim) tell(absence(model));
    if (warning && !wasWarned) {
      tell({ detail: warning });
      playAlert();
    }
    [couldClaim, wasWarned] = [seconds === 0, Boolean(warning)];
    if (seconds || warning || model.expiresAt) tick();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
