// @ts-check
// A collection's "Copy link" button.

import { copyText } from "../dom.js";
import { gettext } from "../i18n.js";

const button = /** @type {HTMLButtonElement} */ (document.querySelector("[data-copy]"));
const label = button.textContent;

button.addEventListener("click", async () => {
  const isCopied = await copyText(button, button.dataset.copy);
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = isCopied ? gettext("Copied") : gettext("Not copied");
  setTimeout(() => (button.textContent = label), 1500);
});
