import { element } from "../dom.js";
import { gettext } from "../i18n.js";

const KEPT_LINES = 6;
const log = element("div", { class: "visually-hidden", role: "log", "aria-label": gettext("Announcements") });
document.querySelector("main").append(log);

/** Tells a screen reader. Each line is new, so the same words twice are heard twice. */
export function announce(...sentences) {
  const line = sentences.filter(Boolean).join(" ");
  if (!line) return;
  log.append(element("p", {}, line));
  while (log.childElementCount > KEPT_LINES) log.firstElementChild.remove();
}
