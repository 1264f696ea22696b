// @ts-check

// Browsers differ in which of these lets a page start sound, and a screen reader sends only the click.
const GESTURES = ["pointerup", "touchend", "click", "keydown"];

/**
 * Calls the listener at each tap, click or key, often more than once.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onGesture(listener, signal) {
  for (const type of GESTURES) addEventListener(type, listener, { capture: true, passive: true, signal });
}
