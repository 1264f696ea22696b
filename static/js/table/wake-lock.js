// @ts-check
// Keeps the screen on. Browsers offer this only over HTTPS, and end it whenever the page is hidden.
// WebKit refuses it without a gesture, so the page asks again at each one until it has it.

import { onGesture } from "./gestures.js";

let isWanted = false;
/** @type {WakeLockSentinel | undefined} */
let lock;

const isHeld = () => Boolean(lock && !lock.released);

async function request() {
  if (!isWanted || isHeld() || document.hidden) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (isWanted && !isHeld()) lock = granted;
  else granted?.release();
}

export function keepScreenOn(wanted = true) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  if (wanted) request();
  else lock?.release();
}

onGesture(request);
document.addEventListener("visibilitychange", request);
