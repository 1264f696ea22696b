// @ts-check
// A slow game's private board. It knows which moves are legal, and never which are good.

import { Board } from "../board/board.js";
import { writeFen } from "../board/position.js";
import { chooseRuleset, ruleset } from "../board/ruleset.js";
import { element, onActions, pageData } from "../dom.js";
import { gettext } from "../i18n.js";
import { Outbox } from "../match/outbox.js";
import { hasGoneBack } from "../match/restore.js";
import { State } from "../rules/state.js";
import { Socket } from "../socket.js";
import { recall, remember } from "../storage.js";
import { rulingOn } from "../study/referee.js";
import { announce } from "../table/announcer.js";
import { closeWhileHidden } from "../table/attention.js";
import { settle } from "../table/buttons.js";
import { bottomSide, flip } from "../table/flip.js";
import { MoveList } from "../table/move-list.js";
import { playAlert } from "../table/sound.js";
import { showStatus } from "../table/status.js";
import { setUpTools } from "../table/tools.js";
import { describeTurn, findTyped, noticeStatus, promptStatus } from "../table/words.js";
import { movedOn, planStatus } from "./phrases.js";
import { describeLine, Plan } from "./plan.js";

/** @typedef {{headline?: string, detail?: string, tone?: string, spoken?: string}} Notice */

const root = /** @type {HTMLElement} */ (document.querySelector(".lines"));
const replies = /** @type {HTMLElement} */ (root.querySelector(".replies"));
const KEY = `line:${root.dataset.match}`;

let state = pageData("state");
chooseRuleset(state.ruleset);
const [side] = state.you;
const plan = new Plan(state, recall(KEY, [], "sessionStorage"));
/** @type {Notice | null} */
let notice = null;

const boardOptions = { bottom: bottomSide(side), onMove: play, onNotice: (/** @type {any} */ heard) => notify(noticeStatus(heard)) };
const board = new Board(root.querySelector(".board"), /** @type {any} */ (boardOptions));
const moveList = new MoveList(root, browse);
const tools = setUpTools(root, board, playTyped);
const socket = new Socket(`/ws/games/${root.dataset.match}/`, { onMessage: receive, onOffline: () => {} });
const outbox = new Outbox(socket);
closeWhileHidden(socket);

/** @param {string} move */
function play(move) {
  plan.play(move);
  arrive(true);
}

/** @param {string} text */
function playTyped(text) {
  const { legal, forbidden } = choices();
  const { move, refusal } = findTyped(text, legal, forbidden);
  if (!move) return notify({ headline: gettext("That move was not made."), detail: refusal, tone: "bad" });
  tools.clearTypedMove();
  play(move);
}

/** @param {number} ply */
function browse(ply) {
  const stepsForward = ply === plan.ply + 1;
  plan.ply = ply;
  arrive(stepsForward);
}

/** @param {string[]} line */
function showLine(line) {
  plan.follow([...state.moves, ...line]);
  arrive(false);
}

/** @param {boolean} animate */
function arrive(animate) {
  const turn = plan.turns[plan.ply - 1];
  notice = null;
  remember(KEY, plan.moves, "sessionStorage");
  render(animate);
  const { headline, detail } = planStatus(plan, choices().legal.length > 0);
  announce(turn && describeTurn(turn), headline, detail);
}

function choices() {
  if (plan.ply < state.ply) return { legal: [], forbidden: {} };
  return rulingOn(State.start(ruleset, { draws: "none", fen: writeFen(plan.position) }));
}

/**
 * @param {"add" | "remove"} action
 * @param {string[]} line
 */
function send(action, line) {
  outbox.send({ type: "conditional", action, line: line.join(" "), ply: state.ply }, state.version);
  notify(null);
}

/**
 * @param {any} message
 * @param {boolean} isFirst
 */
function receive(message, isFirst) {
  // The game's own page says that it is gone, or that the player has been signed out.
  if (message.code === "not_found" || message.you?.length === 0) {
    location.replace("../");
  } else if (message.type === "error") {
    outbox.clear();
    notify({ headline: gettext("That was not saved."), detail: message.message, tone: "bad" });
  } else if (message.type === "state" && (isFirst || message.version >= state.version)) {
    const wasSaving = outbox.waiting;
    const wasRestored = hasGoneBack(message, state);
    state = message;
    outbox.hearState(state, isFirst);
    if (plan.accept(state) || wasRestored) {
      playAlert();
      return notify(wasRestored ? { headline: gettext("The game has gone back."), detail: gettext("The site was restored from a backup.") } : movedOn(state));
    }
    render();
    if (wasSaving && !outbox.waiting) announce(gettext("Your replies are saved."));
  }
}

/** @param {Notice | null} words */
function notify(words) {
  announce(words?.spoken, words?.headline, words?.detail);
  notice = words?.headline ? words : null;
  render();
}

function status() {
  if (outbox.waiting) return { headline: gettext("Saving…"), detail: socket.online ? "" : gettext("It is sent as soon as you are back online."), tone: "calm" };
  return { ...planStatus(plan, choices().legal.length > 0), ...promptStatus(board.prompt), ...notice };
}

function render(animate = false) {
  const { turns } = plan;
  board.show(/** @type {any} */ ({ position: plan.position, ...choices(), lastTurn: turns[plan.ply - 1], animate }));
  const markTried = (/** @type {HTMLElement} */ button, /** @type {number} */ ply) => button.classList.toggle("tried", ply > state.ply);
  moveList.show(turns, plan.ply, /** @type {any} */ (markTried));
  showStatus(root.querySelector(".status"), /** @type {any} */ (status()));
  if (replies.dataset.lines === String(state.conditionals)) return;
  replies.dataset.lines = String(state.conditionals);
  replies.replaceChildren(...plan.savedLines.map(replyRow));
  // The next line's button takes the place of the one that was just pressed.
  replies.querySelectorAll("button").forEach(settle);
}

/** @param {string[]} line */
function replyRow(line) {
  const shared = { class: "button", type: "button", "data-line": line.join(" ") };
  const words = describeLine(line);
  return element(
    "li",
    {},
    element("button", { ...shared, "data-action": "show-line" }, words),
    element("button", { ...shared, "data-action": "remove", "aria-label": gettext("Remove: {line}", { line: words }) }, gettext("Remove")),
  );
}

const lineOf = (/** @type {HTMLElement} */ button) => button.dataset.line?.split(" ") ?? [];

onActions(root, {
  save: () => send("add", plan.line),
  remove: (/** @type {HTMLElement} */ button) => send("remove", lineOf(button)),
  "show-line": (/** @type {HTMLElement} */ button) => showLine(lineOf(button)),
  "new-line": () => showLine([]),
  "cancel-move": () => board.cancel(),
  flip: () => flip(board, side),
});
render();
