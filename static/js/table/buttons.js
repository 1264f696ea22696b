// @ts-check
// Buttons that come and go. One that has just appeared ignores input, which was meant for what was there before.

import { setAvailable } from "../dom.js";

// Longer than the gap in a double tap.
const SETTLE_MS = 600;

/** @type {WeakMap<HTMLElement, {available: boolean, timer?: number}>} */
const states = new WeakMap();

/**
 * Show or hide a button or link. If it has the keyboard's focus when it goes, the status box takes that over.
 * @param {HTMLElement} button
 * @param {unknown} shown
 * @param {unknown} [available]
 */
export function showButton(button, shown, available = true) {
  stateOf(button).available = Boolean(available);
  if (shown && button.hidden) settle(button);
  if (!shown && button === document.activeElement) focusStatus();
  button.hidden = !shown;
  update(button);
}

/**
 * Make a button ignore input for a moment.
 * @param {HTMLElement} button
 */
export function settle(button) {
  const state = stateOf(button);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => {
    state.timer = undefined;
    update(button);
  }, SETTLE_MS);
  update(button);
}

export function focusStatus() {
  /** @type {HTMLElement | null} */ (document.querySelector(".status"))?.focus({ preventScroll: true });
}

/** @param {HTMLElement} button */
function stateOf(button) {
  const state = states.get(button) ?? { available: true };
  states.set(button, state);
  return state;
}

/** @param {HTMLElement} button */
function update(button) {
  const { available, timer } = stateOf(button);
  button.toggleAttribute("data-settling", Boolean(available && timer));
  setAvailable(button, Boolean(available && !timer));
}

// Links and forms do not heed aria-disabled by themselves.
addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("[aria-disabled=true]")) event.preventDefault();
});
