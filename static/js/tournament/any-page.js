// @ts-check
// On any page of the site: a round has started, and the player has minutes to make a first move.

import { localised } from "../i18n.js";
import { callToBoard } from "./call.js";
import { follow } from "./follow.js";

const banner = /** @type {HTMLAnchorElement} */ (document.querySelector(".round-call"));
// A page with a form or a board may have something half done, so it only shows the banner.
const canLeave = !document.querySelector("main :is(form, .stage)");
// A tournament's own pages and games follow it themselves.
const ownId = document.querySelector("[data-tournament]")?.getAttribute("data-tournament");
/** @type {Map<string, string | null>} */
const games = new Map();

for (const id of (banner.dataset.follows ?? "").split(" ").filter((one) => one !== ownId)) {
  follow(id, "brief", {
    onState({ game }) {
      const isNew = game && games.has(id) && games.get(id) !== game;
      games.set(id, game);
      const waiting = [...games.values()].find(Boolean);
      banner.hidden = !waiting;
      if (waiting) banner.href = localised(`/games/${waiting}/`);
      if (isNew && canLeave) callToBoard(game);
    },
  });
}
