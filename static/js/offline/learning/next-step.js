// @ts-check
// The cached front page takes everyone for a newcomer.

import { gettext, localised } from "../../i18n.js";
import { currentRecord } from "./pack.js";

export function offerCourse() {
  if (!currentRecord().completed.size) return;
  for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".next-step[data-ruleset]"))) {
    Object.assign(link, { href: localised(`/learn/?ruleset=${link.dataset.ruleset}`), textContent: gettext("Continue the course") });
  }
}
