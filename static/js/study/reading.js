// @ts-check
// The page of an import that is still being read. It shows the progress, and reloads for the list.

import { setText } from "../dom.js";
import { gettext, locale } from "../i18n.js";
import { pause } from "./ask.js";

const POLL_MS = 1000;

const root = /** @type {HTMLElement} */ (document.querySelector(".import-progress"));
const bar = /** @type {HTMLProgressElement} */ (root.querySelector("progress"));
const advice = /** @type {HTMLElement} */ (root.querySelector(".quiet"));
const usualAdvice = advice.textContent;

/** @returns {Promise<{done: number, total: number, finished: boolean} | "gone" | "offline">} */
async function ask() {
  try {
    const response = await fetch(root.dataset.url ?? "", { signal: AbortSignal.timeout(20_000) });
    if (response.status === 404) return "gone";
    return response.ok ? await response.json() : "offline";
  } catch {
    return "offline";
  }
}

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

async function follow() {
  for (;;) {
    await pause(POLL_MS);
    const answer = await ask();
    setText(advice, answer === "offline" ? gettext("The site cannot be reached. Your import is safe, and this page will keep trying.") : usualAdvice);
    if (answer === "offline") continue;
    if (answer !== "gone") show(answer);
    if (answer === "gone" || answer.finished) return location.reload();
  }
}

follow();
