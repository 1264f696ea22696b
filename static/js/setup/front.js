// @ts-check
// The front page's one script. After home.js has drawn the board, it adds the ladder and the shortcuts.

import "../home.js";
import { showDeviceGame } from "./continue-card.js";
import { showLadder } from "./difficulty.js";
import { form, pick } from "./fields.js";

form.querySelector(".two-players")?.addEventListener("click", () => {
  pick({ red: "human", black: "human" });
  // It is for this one game, so the next visit opens on the player's opponent again.
  form.remember.value = form.remember.value.replace(/\b(red|black)\b/g, "");
  form.requestSubmit();
});

// The top players are of one ruleset.
form.addEventListener("input", () => {
  const top = /** @type {HTMLElement | null} */ (document.querySelector("#front-more [data-ruleset]"));
  if (top) top.hidden = top.dataset.ruleset !== form.ruleset.value;
});

showLadder();
showDeviceGame();
if (form.querySelector("[data-anonymous]")) import("./puzzle-card.js").then(({ showDevicePuzzle }) => showDevicePuzzle());
