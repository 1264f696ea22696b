// @ts-check
// The page for a room's big screen. Nobody scrolls it, so it fits the boards in and pages through the standings.

import { badge } from "../badge.js";
import { onActions } from "../dom.js";
import { keepScreenOn, keepUpToDate } from "./live-page.js";

const PAGE_MS = 8000;
const STANDINGS_SCALES = [1.15, 1, 0.9, 0.8, 0.72];

const root = /** @type {HTMLElement} */ (document.querySelector(".projector"));
const standings = /** @type {HTMLElement} */ (root.querySelector(".projected-standings"));

/** Chooses the number of columns that makes the boards largest. */
function fitBoards() {
  const list = /** @type {HTMLElement | null} */ (root.querySelector(".live-boards"));
  if (!list?.children.length) return;
  const count = list.children.length;
  const em = parseFloat(getComputedStyle(list).fontSize);
  const sizes = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    // Each board has a name above and below it, and a gap.
    return Math.min(list.clientWidth / columns - em, list.clientHeight / rows - 3.8 * em);
  });
  root.style.setProperty("--board", `${Math.floor(Math.max(...sizes))}px`);
}

/** Up to a point, smaller type is better than turning pages. */
function fitStandings() {
  for (const scale of STANDINGS_SCALES) {
    root.style.setProperty("--fit", String(scale));
    if (standings.scrollHeight <= standings.clientHeight) return;
  }
}

function fit() {
  fitBoards();
  fitStandings();
}

function turnPage() {
  if (standings.matches(":focus-visible")) return;
  const isAtEnd = standings.scrollTop + standings.clientHeight >= standings.scrollHeight - 2;
  standings.scrollTo({ top: isAtEnd ? 0 : standings.scrollTop + 0.8 * standings.clientHeight });
}

badge.isPaused = () => true;
keepUpToDate(root, "projector", fit);
keepScreenOn();
addEventListener("resize", fit);
setInterval(turnPage, PAGE_MS);
onActions(root, { "full-screen": () => document.documentElement.requestFullscreen?.() });
