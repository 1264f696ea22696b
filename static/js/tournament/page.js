// @ts-check
// A tournament's own page.

import { setUpInvite } from "../match/invite.js";
import { announce } from "../table/announcer.js";
import { keepScreenOn } from "../table/wake-lock.js";
import { callToBoard } from "./call.js";
import { keepUpToDate } from "./live-page.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".tournament"));
const isLive = !("slow" in root.dataset);
const ownHeadline = () => root.querySelector("[data-part=own] .headline")?.textContent;
let headline = ownHeadline();
/** @type {string | null | undefined} */
let firstGame;

// After a refused nickname, Back and Reload would otherwise ask to send the form again.
if (location.pathname.endsWith("/join/")) history.replaceState(null, "", "../");
setUpInvite(root);
keepUpToDate(root, "page", ({ entry, game, status, can_join: canJoin }) => {
  root.querySelector(".join")?.toggleAttribute("hidden", !canJoin);
  for (const row of root.querySelectorAll("[data-entry]")) row.toggleAttribute("data-own", row.getAttribute("data-entry") === String(entry));
  if (ownHeadline() !== headline) announce((headline = ownHeadline()));
  // A sleeping phone would miss the round's start.
  keepScreenOn(Boolean(entry) && isLive && status !== "finished");
  // In a league, someone who opens this page has come for the standings.
  if (firstGame === undefined) firstGame = game;
  if (isLive || game !== firstGame) callToBoard(game);
});
