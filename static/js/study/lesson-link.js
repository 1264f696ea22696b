// @ts-check

import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { showButton } from "../table/buttons.js";

/**
 * Links the page's `.lesson-link` to the lesson about a mistake, or hides it.
 * @param {HTMLElement} root
 * @param {{title: string, url: string} | null | undefined} lesson
 */
export function showLessonLink(root, lesson) {
  const link = /** @type {HTMLAnchorElement} */ (root.querySelector(".lesson-link"));
  if (lesson) {
    link.href = lesson.url;
    setText(link, gettext("Lesson: {title}", lesson));
  }
  showButton(link, lesson);
}
