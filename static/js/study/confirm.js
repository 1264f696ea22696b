// @ts-check

import { setText } from "../dom.js";
import { settle } from "../table/buttons.js";

/**
 * @param {HTMLElement} root
 * @param {string} question
 * @param {string} detail
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirm(root, question, detail, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (root.querySelector(".confirm-dialog"));
  for (const [selector, text] of Object.entries({ h2: question, p: detail, "[value=yes]": yes })) setText(dialog.querySelector(selector), text);
  dialog.returnValue = "";
  dialog.showModal();
  // It may open under the second half of a double tap.
  dialog.querySelectorAll("button").forEach(settle);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
