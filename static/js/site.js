// @ts-check
// What every page needs: a menu that closes, dates in the reader's time zone, and forms that still work after a wait.

import "./account.js";
import "./badge.js";
import { csrfToken } from "./csrf.js";
import { locale } from "./i18n.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const DATE_FORMATS = {
  day: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
};

for (const time of document.querySelectorAll("time")) {
  const format = DATE_FORMATS[time.dataset.format ?? ""];
  if (format) time.textContent = new Date(time.dateTime).toLocaleDateString(locale, format);
}

/** @param {EventTarget | null} target The group that holds it stays open. */
function closeMenu(target) {
  const open = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".site-nav details[open]"));
  if (open && !(target instanceof Node && open.contains(target))) open.open = false;
}

addEventListener("pointerdown", ({ target }) => closeMenu(target));
addEventListener("focusin", ({ target }) => closeMenu(target));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  /** @type {HTMLElement | null} */ (document.querySelector(".site-nav details[open]:focus-within summary"))?.focus();
  closeMenu(null);
});

// With its old id, a form on a page that the browser kept would be taken for a second press.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const field of document.querySelectorAll("input")) {
    if (field.name === "form_id") field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

addEventListener("submit", ({ target }) => {
  const field = target instanceof HTMLFormElement && target.elements.namedItem("csrfmiddlewaretoken");
  if (field instanceof HTMLInputElement) field.value = csrfToken() || field.value;
});
