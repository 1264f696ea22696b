// @ts-check
// What every page needs: dates in the reader's time zone, and forms that still work after a wait.

import "./account.js";
import "./badge.js";
import "./settings/button.js";
import { csrfToken } from "./csrf.js";
import { locale } from "./i18n.js";
import "./offline/device.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const DATE_FORMATS = {
  day: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
};

for (const time of document.querySelectorAll("time")) {
  const format = DATE_FORMATS[time.dataset.format ?? ""];
  if (format) time.textContent = new Date(time.dateTime).toLocaleDateString(locale, format);
}

const newFormId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// With its old id, a form on a page that the browser kept would be taken for a second press.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const field of document.querySelectorAll("input")) {
    if (field.name === "form_id") field.value = newFormId();
  }
});

// Before any other listener reads the form. On a cached page both fields start empty.
addEventListener(
  "submit",
  ({ target }) => {
    if (!(target instanceof HTMLFormElement)) return;
    const [token, id] = ["csrfmiddlewaretoken", "form_id"].map((name) => target.elements.namedItem(name));
    if (token instanceof HTMLInputElement) token.value = csrfToken() || token.value;
    if (id instanceof HTMLInputElement) id.value ||= newFormId();
  },
  { capture: true },
);

// If the line drops first, the next page does this work.
addEventListener("load", () => import("./offline/background.js").catch(() => {}));
