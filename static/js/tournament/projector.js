// @ts-check
// The page for a room's big screen. Nobody scrolls it, so it fits the boards in and pages through the standings.

import { setBusy } from "../badge.js";
import { onActions } from "../dom.js";
import { keepScreenOn } from "../table/wake-lock.js";
import { keepUpToDate } from "./live-page.js";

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
  const layouts = Array.from({ length: count }, (_, index) => {
    const [width, height] = [list.clientWidth / (index + 1) - em, list.clientHeight / Math.ceil(count / (index + 1)) - 0.4 * em];
    // Each board has a name above and below it, whose size the style sheet takes from the board's.
    return { width, board: Math.min(width, height - 2.1 * em, (height * 11) / 14) };
  });
  // Fewer columns leave the names more room, which is worth a slightly smaller board.
  const largest = Math.max(...layouts.map(({ board }) => board));
  const { width, board } = layouts.find((layout) => layout.board >= 0.9 * largest) ?? layouts[0];
  root.style.setProperty("--board", `${Math.floor(board)}px`);
  root.style.setProperty("--card", `${Math.floor(Math.min(width, Math.max(board, 9 * em)))}px`);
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

setBusy(true);
keepUpToDate(root, "projector", fit);
keepScreenOn();
addEventListener("resize", fit);
setInterval(turnPage, PAGE_MS);
onActions(root, { "full-screen": () => document.documentElement.requestFullscreen?.() });
