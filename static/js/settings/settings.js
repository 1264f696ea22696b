// @ts-check
// What the visitor has chosen in the settings sheet. It belongs to the browser, not to an account.

import { recall, remember } from "../storage.js";

// Null leaves the choice to the page.
const DEFAULTS = { board: "green", pieces: "classic", numbers: null, sound: true, vibration: true, coach: null, autoCapture: false, phrases: true };

/** @typedef {keyof typeof DEFAULTS} Name */
/** @typedef {(name: Name, value: any) => void} Listener */

/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Map<Name, unknown>} Choices that the browser refused to store. They last as long as the page. */
const unstored = new Map();

export const isSetting = (/** @type {string} */ key) => Object.hasOwn(DEFAULTS, key);

/** @type {(name: Name) => any} */
export const setting = (name) => (unstored.has(name) ? unstored.get(name) : recall(name, null)) ?? DEFAULTS[name];

/** @type {(name: Name, value: string | boolean | null) => void} */
export function changeSetting(name, value) {
  if (remember(name, value)) unstored.delete(name);
  else unstored.set(name, value);
  tell(name);
}

/**
 * The listener hears of a change in any tab. Returns a function that removes it.
 * @param {Listener} listener
 */
export function onSettingChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** @param {Name} name */
function tell(name) {
  // first-paint.js does the same as a page opens.
  Object.assign(document.documentElement.dataset, { boardTheme: setting("board"), pieceSet: setting("pieces") });
  for (const listener of listeners) listener(name, setting(name));
}

globalThis.addEventListener?.("storage", ({ key }) => key && isSetting(key) && tell(/** @type {Name} */ (key)));
