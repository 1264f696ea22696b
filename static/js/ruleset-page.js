// @ts-check
// A game's rules page: a move on its board starts that game against the AI.

import { Board } from "./board/board.js";
import { applyMove, readFen } from "./board/position.js";
import { ruleset } from "./board/ruleset.js";
import { pageSignal, prepareNextPage } from "./navigation.js";
import { showNotice } from "./setup/notice.js";
import { startGamesInPlace, unreachableStatus } from "./start-game.js";
import { noticeStatus } from "./table/words.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".ruleset-stage form"));
const firstMove = /** @type {HTMLInputElement} */ (form.elements.namedItem("move"));
const signal = pageSignal();
const position = readFen(ruleset.start.fen);

const listeners = {
  onMove(/** @type {string} */ move) {
    showNotice({});
    const turn = applyMove(position, move);
    board.show({ position: turn.after, lastTurn: turn, animate: true });
    firstMove.value = move;
    form.requestSubmit();
  },
  onNotice: (/** @type {any} */ notice) => showNotice(noticeStatus(notice)),
};
/** @type {any} */
const board = new Board(document.querySelector(".board"), /** @type {any} */ (listeners));

function showStart() {
  firstMove.value = "";
  board.show({ position, legal: form.ariaBusy ? [] : ruleset.start.legal });
}

/** @param {string[] | "unreachable"} refusals */
function showRefusals(refusals) {
  showStart();
  showNotice(refusals === "unreachable" ? unreachableStatus() : { headline: refusals[0], detail: refusals.slice(1).join(" ") }, true);
}

// A friend's game starts from the start, even if a move is on its way.
form.addEventListener("submit", ({ submitter }) => submitter?.getAttribute("name") && showStart());
startGamesInPlace(form, showRefusals, signal);
// Once the game is on its way, a move could no longer travel with the form.
form.addEventListener("submit", () => firstMove.value || showStart());
// After Back, the browser may restore the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && showStart(), { signal });
signal.addEventListener("abort", () => board.destroy());
showStart();
addEventListener("load", prepareNextPage, { once: true });
