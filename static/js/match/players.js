// @ts-check
// The two rows that say who plays, and what each has captured.

import { opponent } from "../board/position.js";
import { colourOf, sideName } from "../board/ruleset.js";
import { element, setText } from "../dom.js";
import { gettext, localised, ngettext } from "../i18n.js";
import { characterOf, faceOf } from "../ladder/opponents.js";
import { playerName, signed, stakes } from "./phrases.js";

/** @typedef {import("./model.js").MatchModel} Model */

// A phone has room for no more beside a name and a clock.
const MOST_DISCS = 5;
// The most lag of a good connection, and of a fair one.
const LAG_LIMITS_MS = [150, 400];

/** @type {(root: HTMLElement, selector: string) => HTMLElement} */
const find = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(root: HTMLElement, model: Model, bottom: string) => void} */
export function showPlayers(root, model, bottom) {
  for (const [place, side] of [["bottom", bottom], ["top", opponent(bottom)]]) {
    const box = find(root, `.player.${place}`);
    box.dataset.side = side;
    box.classList.toggle("to-move", model.state.status === "playing" && (model.isHeld ? model.state.turn : model.turn) === side);
    showPortrait(box, model.state.players[side].level, side);
    showWords(box, model, side);
    showPresence(find(box, ".presence"), model, side);
    showConnection(find(box, ".signal"), model, side);
    showCaptured(find(box, ".captured"), model.capturedBy(side), colourOf(opponent(side)));
    const tag = find(box, ".stakes");
    setText(tag, side === (model.ownSide ?? bottom) ? stakes(model) : "");
    tag.hidden = !tag.textContent;
  }
}

/** @type {(box: HTMLElement, level: number | null, side: string) => void} */
function showPortrait(box, level, side) {
  const [face, address] = [find(box, ".face"), level ? faceOf(level) : ""];
  face.hidden = !address;
  if (address && face.getAttribute("src") !== address) face.setAttribute("src", address);
  find(box, ".disc").dataset.colour = colourOf(side);
}

/** @type {(box: HTMLElement, model: Model, side: string) => void} */
function showWords(box, model, side) {
  const { kind, name, level, rating, provisional, rating_change: change } = model.state.players[side];
  const link = find(box, ".player-name");
  setText(link, playerName(model, side));
  if (kind === "account") link.setAttribute("href", localised(`/players/${encodeURIComponent(name)}/`));
  else link.removeAttribute("href");
  const showsRating = rating && (kind === "account" || model.state.rated);
  const gain = typeof change === "number" ? ` (${signed(change)})` : "";
  const who = level ? gettext("Level {level}, {character}", { level, character: characterOf(level) }) : sideName(side);
  setText(find(box, ".player-about"), [who, showsRating && `${rating}${provisional ? "?" : ""}${gain}`].filter(Boolean).join(" · "));
}

/** @type {(mark: HTMLElement, model: Model, side: string) => void} */
function showPresence(mark, model, side) {
  const isPresent = Boolean(model.presence?.[side]);
  // A bot hears of a rematch on its own socket, so it need not stay.
  const isWanted = model.state.status === "playing" || (model.allows("rematch") && !model.state.players[side].bot);
  const matters = model.presence && side !== model.ownSide && isWanted;
  const isOnHoliday = Boolean(model.state.holidays?.[side]);
  // In a slow game, being away is the usual thing.
  mark.hidden = !isOnHoliday && (!matters || (model.isSlow && !isPresent));
  mark.toggleAttribute("data-present", isPresent && !isOnHoliday);
  setText(mark, isOnHoliday ? gettext("On holiday") : isPresent ? gettext("Here") : gettext("Away"));
}

/** @type {(mark: HTMLElement, model: Model, side: string) => void} */
function showConnection(mark, { state, presence }, side) {
  mark.hidden = state.status !== "playing" || state.kind !== "live" || state.players[side].kind === "ai" || !presence?.[side];
  if (mark.hidden) return;
  const lag = state.lag[side];
  const bars = lag === null ? 0 : 1 + LAG_LIMITS_MS.filter((most) => lag <= most).length;
  const words = [gettext("Connection not measured yet"), gettext("Poor connection: {lag} ms", { lag }), gettext("Fair connection: {lag} ms", { lag }), gettext("Good connection: {lag} ms", { lag })];
  mark.dataset.bars = String(bars);
  mark.title = mark.ariaLabel = words[bars];
}

/** @type {(pile: HTMLElement, count: number, colour: string) => void} */
function showCaptured(pile, count, colour) {
  if (pile.dataset.shown === `${count} ${colour}`) return;
  pile.dataset.shown = `${count} ${colour}`;
  pile.hidden = !count;
  pile.ariaLabel = ngettext("{count} captured", "{count} captured", count);
  const discs = Array.from({ length: Math.min(count, MOST_DISCS) }, () => element("span", { class: "disc", "data-colour": colour }));
  pile.replaceChildren(...discs, element("b", {}, String(count)));
}
