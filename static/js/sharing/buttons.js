// @ts-check
// Buttons that need no script of their own: `data-copy="TEXT"`, and `data-share="URL"` with an optional `data-text`.

import { copy, share } from "./share.js";

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-copy], [data-share]");
  if (!(button instanceof HTMLElement)) return;
  const { copy: copied, share: url = "", text } = button.dataset;
  if (copied) copy(copied, button);
  else share({ url, text }, button);
});
