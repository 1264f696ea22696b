// @ts-check
// Handing a link to someone else: through the device's share sheet, or the clipboard.

import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";

const SAID_FOR_MS = 1500;
/** @type {WeakSet<HTMLElement>} */
const saying = new WeakSet();

/**
 * Opens the share sheet. Where there is none, it copies the text and the link.
 * @param {{url: string, text?: string}} message `url` may be relative.
 * @param {HTMLElement} button
 */
export async function share({ url, text = "" }, button) {
  const link = new URL(url, location.href).href;
  try {
    if (navigator.share) return await navigator.share({ text, url: link });
  } catch (error) {
    // The visitor closed the sheet, or pressed again while it was opening.
    if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
  }
  await copy(`${text} ${link}`.trim(), button);
}

/**
 * The button says for a moment whether it worked.
 * @param {string} text
 * @param {HTMLElement} button
 */
export async function copy(text, button) {
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  say(isCopied || copyBySelecting(text, button) ? gettext("Copied") : gettext("Not copied"), button);
}

/** @type {(text: string, button: HTMLElement) => boolean} Browsers withhold navigator.clipboard over plain HTTP, which is how a home network serves. */
function copyBySelecting(text, button) {
  const field = element("textarea", { readonly: "" }, text);
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  return isCopied;
}

/** @type {(words: string, button: HTMLElement) => void} */
function say(words, button) {
  announce(words);
  if (saying.has(button)) return;
  saying.add(button);
  const label = [...button.childNodes];
  button.style.minWidth = `${button.getBoundingClientRect().width}px`;
  button.textContent = words;
  setTimeout(() => {
    button.replaceChildren(...label);
    button.style.minWidth = "";
    saying.delete(button);
  }, SAID_FOR_MS);
}
