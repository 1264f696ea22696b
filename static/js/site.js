// @ts-check
// What every page needs: its header, its forms, dates in the reader's time zone, and the work that caches the site.

import "./account.js";
import "./badge.js";
import "./settings/button.js";
import { fitText } from "./fit-text.js";
import "./forms.js";
import { language, locale } from "./i18n.js";
import "./language-menu.js";
import "./offline/cached-page.js";
import "./offline/install.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const DATE_FORMATS = {
  day: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
};

for (const time of document.querySelectorAll("time")) {
  const format = DATE_FORMATS[time.dataset.format ?? ""];
  if (format) time.textContent = new Date(time.dateTime).toLocaleDateString(locale, format);
}

if (language !== "en") fitText();

// If the line drops first, the next page does this work.
addEventListener("load", () => import("./offline/background.js").catch(() => {}));
