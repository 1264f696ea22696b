// @ts-check
// The import form. A file can take many seconds to send, and a second press would start it again.

import { gettext } from "../i18n.js";

const button = /** @type {HTMLButtonElement} */ (document.querySelector("form[enctype] button"));
const label = button.textContent;

// It stays enabled, as a page is not told when the visitor stops an upload.
button.form?.addEventListener("submit", () => (button.textContent = gettext("Sending…")));
addEventListener("pageshow", () => (button.textContent = label));
