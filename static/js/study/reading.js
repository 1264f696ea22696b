// @ts-check
// The page of an import that is still being read. It shows the progress, and reloads for the list.

import { setText } from "../dom.js";
import { gettext, locale } from "../i18n.js";
import { lookUp } from "./ask.js";

const POLL_MS = 1000;

const root = /** @type {HTMLElement} */ (document.querySelector(".import-progress"));
const bar = /** @type {HTMLProgressElement} */ (root.querySelector("progress"));
const advice = /** @type {HTMLElement} */ (root.querySelector(".quiet"));
const usualAdvice = advice.textContent;

/** @param {{done: number, total: number}} progress */
function show({ done, total }) {
  // The total grows while the games of a large file are being found.
  bar.max = total || 1;
  bar.value = done;
  setText(root.querySelector(".total"), total.toLocaleString(locale));
  setText(root.querySelector(".done"), done.toLocaleString(locale));
  // A screen reader is told of each quarter, not of every count.
  const percent = 25 * Math.floor((4 * done) / total);
  if (percent) setText(root.querySelector(".milestone"), gettext("{percent}% read.", { percent }));
}

async function poll() {
  const answer = await lookUp(root.dataset.url, {}).catch((error) => error);
  const hasFailed = answer instanceof Error;
  if (!hasFailed) show(answer);
  if (answer.finished || answer.status === 404) return location.reload();
  setText(advice, hasFailed ? gettext("The site cannot be reached. Your import is safe, and this page will keep trying.") : usualAdvice);
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
