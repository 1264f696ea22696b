// @ts-check
// Makes a game's page show the device's copy: the cached page, which has no game, or one that the server made without its latest moves.

import { rulesets } from "../../board/ruleset.js";
import { element } from "../../dom.js";
import { gettext, localised, pagePath } from "../../i18n.js";
import { owner, setAside } from "../device.js";
import { addressOf } from "./record.js";
import { snapshot } from "./snapshot.js";
import { allGames, loadGame } from "./store.js";

/** @typedef {import("./record.js").Game} Game */

const RETRY_MS = 3000;

/**
 * @param {HTMLElement} root
 * @param {any} given The state that came with the page.
 * @returns {object | null} Null if the device does not have the game. The page then says so.
 */
export function restoreGame(root, given) {
  const id = pagePath().split("/")[2];
  const game = loadGame(id);
  if (!game) {
    waitForServer(root, id);
    return null;
  }
  const players = root.dataset.match === id ? given.players : playersOf(game, given.players);
  const ruleset = rulesets[game.ruleset];
  if (root.dataset.match !== id) {
    nameGame(ruleset.name);
    root.toggleAttribute("data-starts-with-coach", game.level === 1 && !owner() && !allGames().some(({ outcome }) => outcome));
  }
  moveTo(root, id);
  return snapshot(game, ruleset, players);
}

/**
 * Points the page, its links and its address at this game.
 * @param {HTMLElement} root
 * @param {string} id
 */
export function moveTo(root, id) {
  const old = root.dataset.match ?? "";
  for (const link of document.querySelectorAll(`a[href*="${old}"]`)) link.setAttribute("href", link.getAttribute("href")?.replace(old, id) ?? "");
  root.dataset.match = id;
  if (location.pathname !== addressOf(id)) history.replaceState(history.state, "", addressOf(id));
}

/**
 * As games/players.py describes them.
 * @param {Game} game
 * @param {Record<string, object>} placeholders A guest as Red, against the AI.
 */
export function playersOf({ aiSide, level, series }, { red: guest, black: ai }) {
  const person = owner() ? { kind: "account", name: owner() } : guest;
  const player = (/** @type {string} */ side) => {
    if (aiSide) return side === aiSide ? { ...ai, level, rating: null } : person;
    // The two swap colours with each game of their series.
    const number = (side === "red") === (series.game % 2 === 1) ? 1 : 2;
    return { kind: "local", name: gettext("Player {number}", { number }) };
  };
  return { red: player("red"), black: player("black") };
}

/** @param {string} ruleset */
function nameGame(ruleset) {
  setTitle(gettext("{ruleset} checkers", { ruleset }));
  document.querySelector("main h1")?.replaceChildren(gettext("A game of {ruleset} checkers", { ruleset }));
}

/** The site's name stays after it. */
function setTitle(/** @type {string} */ title) {
  document.title = document.title.replace(/^.*?(?= · )/, () => title);
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
async function waitForServer(root, id) {
  const box = element("div", { class: "page narrow", role: "status" });
  root.replaceWith(box);
  document.querySelector("main h1")?.remove();
  /** @type {(heading: string, words: string, link?: HTMLElement) => void} */
  const say = (heading, words, link = element("a", { class: "button primary", href: localised("/") }, gettext("Start a game"))) => {
    setTitle(heading);
    if (box.firstChild?.textContent !== heading) box.replaceChildren(element("h1", {}, heading), element("p", {}, words), element("p", {}, link));
  };
  if (setAside()?.entries[`game:${id}`]) {
    const signIn = element("a", { class: "button primary", href: localised(`/accounts/login/?next=${addressOf(id)}`) }, gettext("Sign in"));
    return say(gettext("You have been signed out."), gettext("Your moves are safe on this device. Sign in to go on."), signIn);
  }
  const sayOffline = () => say(gettext("This game needs a connection"), gettext("It is rated, online, or not saved on this device. Any clock keeps running. The game opens here as soon as you are back."));
  if (!navigator.onLine) sayOffline();
  while (box.isConnected) {
    const reply = navigator.onLine && (await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(RETRY_MS) }).catch(() => null));
    if (reply && reply.ok) return location.reload();
    if (reply && reply.status === 404) return say(gettext("Nothing on this square"), gettext("There is no such page or game. Check the address."));
    sayOffline();
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}
