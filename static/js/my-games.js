// @ts-check
// Points out the slow games whose move is still in this browser.

import { draftFor } from "./match/draft.js";

// Also on going back to the list, which the browser may have kept as it was.
addEventListener("pageshow", () => {
  for (const mark of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".unsent"))) {
    const { game = "", ply, fen = "" } = mark.dataset;
    mark.hidden = !draftFor(game, { ply: Number(ply), fen });
  }
});
