// @ts-check
// On a tournament game's page: leads back to the standings when it ends, and on to the player's next board.

import { pageData, setText } from "../dom.js";
import { gettext, localised, ngettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { showButton } from "../table/buttons.js";
import { callToBoard, noteVisit } from "./call.js";
import { follow } from "./follow.js";

// Long enough to take in the result.
const SECONDS_BEFORE_LEAVING = 8;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [root, script, stay] = [".match", "script[data-tournament]", "[data-stay]"].map(find);
const standings = /** @type {HTMLAnchorElement} */ (find("[data-standings]"));
const standingsUrl = standings.href;
const { you, kind, status } = pageData("state");
const [isPlayer, isLive] = [you.length > 0, kind === "live"];

/** @type {string | null} */
let nextGame = null;
let secondsLeft = 0;
let isStaying = false;

function showButtons() {
  const counts = secondsLeft > 0 && !isStaying;
  standings.href = nextGame ? localised(`/games/${nextGame}/`) : standingsUrl;
  if (counts) setText(standings, nextGame ? gettext("Next game in {secondsLeft}", { secondsLeft }) : gettext("Standings in {secondsLeft}", { secondsLeft }));
  else setText(standings, nextGame ? gettext("Next game") : gettext("Standings"));
  showButton(standings, root.dataset.status === "over" || !isPlayer);
  showButton(stay, counts);
}

function watchForNextGame() {
  if (!("entered" in script.dataset && isLive)) return;
  follow(script.dataset.tournament, "brief", {
    onState({ game }) {
      nextGame = game === root.dataset.match ? null : game;
      showButtons();
      if (!secondsLeft) callToBoard(nextGame);
    },
  });
}

function countDown() {
  secondsLeft = SECONDS_BEFORE_LEAVING;
  announce(ngettext("Leaving this board in {count} second. Press any key to stay.", "Leaving this board in {count} seconds. Press any key to stay.", secondsLeft));
  const timer = setInterval(() => {
    secondsLeft -= 1;
    showButtons();
    if (secondsLeft) return;
    clearInterval(timer);
    // Even one who stays must not miss their next game.
    if (!callToBoard(nextGame) && !isStaying) location.assign(standingsUrl);
  }, 1000);
  for (const type of ["click", "keydown"]) addEventListener(type, stopCounting);
  addEventListener("pagehide", () => {
    clearInterval(timer);
    secondsLeft = 0;
    showButtons();
  });
}

/** @param {Event} event A late tap on the board was meant for the game, so it does not count. */
function stopCounting({ type, target }) {
  if (type === "click" && !(target instanceof Element && target.closest("a, button:not(.square), label"))) return;
  isStaying = true;
  showButtons();
}

const observer = new MutationObserver(leaveIfOver);

function leaveIfOver() {
  if (root.dataset.status !== "over") return;
  observer.disconnect();
  if (isLive && (isPlayer || "entered" in script.dataset)) countDown();
  if (isPlayer) watchForNextGame();
  showButtons();
}

if (isPlayer) noteVisit(root.dataset.match ?? "");
if (!isPlayer || status === "over") watchForNextGame();
if (status !== "over") {
  observer.observe(root, { attributeFilter: ["data-status"] });
  // On a slow line, the game may have ended while this script was loading.
  leaveIfOver();
}
showButtons();
