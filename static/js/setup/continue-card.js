// @ts-check
// The card of the game to continue, where this device knows more than the page does.

import { rulesets } from "../board/ruleset.js";
import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { describe } from "../ladder/opponents.js";
import { ownKeys } from "../offline/device.js";

export async function showDeviceGame() {
  if (!ownKeys().some((key) => key.startsWith("game:"))) return;
  const [{ unfinishedGames }, { smallBoard }] = await Promise.all([import("../offline/games/store.js"), import("../board/small-board.js")]);
  const cards = document.querySelector("#front-cards");
  // An opponent who is waiting online comes first.
  if (!cards || cards.querySelector(".continue-card:not([data-kind=screen])")) return;
  const game = unfinishedGames().find(({ unsent }) => unsent || cards.hasAttribute("data-anonymous"));
  if (!game) return;
  const title = describe(game.level ?? 0)?.title ?? gettext("Two players, one screen");
  const words = element("span", { class: "row-main" }, element("strong", {}, gettext("Continue")), element("small", {}, title));
  const board = smallBoard(rulesets[game.ruleset], game.fen, game.bottom);
  cards.querySelector(".continue-card")?.remove();
  cards.prepend(element("a", { class: "row-link continue-card", href: game.url, "data-kind": "screen" }, board, words));
  // A small phone's first screen has room only for this line.
  document.querySelector("#continue-line")?.replaceChildren(element("a", { href: game.url }, gettext("Continue your game")));
}
