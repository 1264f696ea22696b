// @ts-check
// The settings sheet. Each choice takes effect as it is made.

import { element } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { coloursChoice } from "./colours.js";
import { changeSetting, setting } from "./settings.js";

/** @typedef {import("./settings.js").Name} Name */

const BOARDS = { green: pgettext("board", "Green"), wood: pgettext("board", "Walnut"), marble: pgettext("board", "Marble"), contrast: pgettext("board", "Contrast") };
const PIECE_SETS = { classic: pgettext("pieces", "Classic"), wood: pgettext("pieces", "Wooden"), glass: pgettext("pieces", "Glass"), contrast: pgettext("pieces", "Contrast") };

/** @param {string} href If it fails, recovery.js says so. */
async function loadStyles(href) {
  if ([...document.styleSheets].some((styles) => styles.href?.endsWith(href))) return;
  const link = element("link", { rel: "stylesheet", href });
  // In the body, since a page that is swapped in replaces those in the head.
  await new Promise((onload) => document.body.append(Object.assign(link, { onload })));
}

/**
 * @param {string} stylesUrl
 * @param {string} coloursUrl
 */
export async function openSheet(stylesUrl, coloursUrl) {
  await loadStyles(stylesUrl);
  if (document.querySelector(".settings-sheet")) return;
  const sheet = element("dialog", { class: "settings-sheet", "aria-labelledby": "settings-title" });
  const done = element("button", { class: "button", type: "button" }, gettext("Done"));
  const rows = [
    pictures("board", gettext("Board"), BOARDS, (code) => element("span", { class: "sample", "data-board-theme": code })),
    pictures("pieces", gettext("Pieces"), PIECE_SETS, piecesSample),
    toggle("sound", gettext("Sound")),
    ...(canVibrate() ? [toggle("vibration", gettext("Vibration"))] : []),
    toggle("autoCapture", gettext("Play a single forced capture for me")),
    toggle("phrases", gettext("Show opponents’ phrases")),
    automatic("numbers", gettext("Square numbers"), gettext("Auto shows them where the text names squares.")),
    automatic("coach", gettext("Coach"), gettext("Stops a move that loses a piece. The game then counts as assisted. Auto starts it for a newcomer at level 1.")),
    coloursChoice(coloursUrl, sheet),
  ];
  sheet.append(element("header", {}, element("h2", { id: "settings-title" }, gettext("Settings")), done), element("div", {}, ...rows));
  // Only a click on the backdrop has the dialog itself as its target.
  sheet.addEventListener("click", (/** @type {Event} */ { target }) => (target === sheet || target === done) && sheet.close());
  // The page behind has keys of its own, such as the arrows that step through a game.
  sheet.addEventListener("keydown", (/** @type {Event} */ event) => event.stopPropagation());
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
}

// Desktop browsers have the function, and nothing to shake.
const canVibrate = () => "vibrate" in navigator && navigator.maxTouchPoints > 0;

/** @param {string} code */
function piecesSample(code) {
  const discs = [element("span", { class: "disc", "data-colour": "black" }), element("span", { class: "disc", "data-colour": "red", "data-piece": "king" })];
  return element("span", { class: "sample", "data-piece-set": code }, ...discs);
}

/**
 * @param {Name} name
 * @param {string | boolean | null} value
 * @param {(string | Node)[]} label
 */
function radio(name, value, ...label) {
  const input = element("input", { type: "radio", name, value });
  input.checked = setting(name) === value;
  input.addEventListener("change", () => changeSetting(name, value));
  return element("label", {}, input, ...label);
}

/**
 * @param {Name} name
 * @param {string} title
 * @param {Record<string, string>} choices
 * @param {(code: string) => Node} picture
 */
function pictures(name, title, choices, picture) {
  const radios = Object.entries(choices).map(([code, words]) => radio(name, code, picture(code), words));
  return element("fieldset", {}, element("legend", {}, title), element("div", { class: "samples" }, ...radios));
}

/**
 * On, off, or left to the page.
 * @param {Name} name
 * @param {string} title
 * @param {string} help
 */
function automatic(name, title, help) {
  const radios = [radio(name, null, gettext("Auto")), radio(name, true, gettext("On")), radio(name, false, gettext("Off"))];
  return element("fieldset", { class: "setting" }, element("legend", {}, title), element("div", { class: "segments" }, ...radios), element("p", { class: "help" }, help));
}

/**
 * @param {Name} name
 * @param {string} title
 */
function toggle(name, title) {
  const input = element("input", { type: "checkbox", role: "switch", name });
  input.checked = setting(name);
  input.addEventListener("change", () => changeSetting(name, input.checked));
  return element("label", { class: "setting" }, title, input);
}
