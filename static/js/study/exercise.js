// A puzzle or a drill. The server judges each move, and says which moves then stand.

import { Board } from "../board/board.js";
import { pathOf, readFen, replay } from "../board/position.js";
import { onActions, pageData, setText } from "../dom.js";
import { announce } from "../table/announcer.js";
import { showButton } from "../table/buttons.js";
import { playEnd, playTurn } from "../table/sound.js";
import { showStatus } from "../table/status.js";
import { findTyped, setUpTools } from "../table/tools.js";
import { describeTurn, noticeStatus, promptStatus } from "../table/words.js";
import { ask, pause } from "./ask.js";

const TURN_MS = 700;

const root = document.querySelector(".exercise");
const exercise = pageData("exercise");
const start = readFen(exercise.fen);
const button = (action) => root.querySelector(`[data-action=${action}]`);
let step = exercise.step;
let isBusy = false;

const board = new Board(root.querySelector(".board"), {
  bottom: start.turn,
  onMove: (move) => send("move", move),
  onNotice(notice) {
    const words = noticeStatus(notice);
    announce(words.spoken);
    if (!isBusy) say({ ...step, ...promptStatus(board.prompt), ...(words.headline && { tone: "", ...words }) }, Boolean(words.headline));
  },
});

const tools = setUpTools(root, board, (text) => {
  const { move, refusal } = findTyped(text, isBusy ? [] : step.legal);
  if (!move) return say({ headline: "That move was not played.", detail: refusal, tone: "bad" });
  tools.clearTypedMove();
  send("move", move);
});

function say(words, aloud = true) {
  showStatus(root.querySelector(".status"), { ...words, final: words.finished });
  if (aloud) announce(words.headline, words.detail);
}

function draw(moves, { animate = false, legal = [], arrows = [], marks = [] } = {}) {
  const lastTurn = replay(start, moves).at(-1);
  board.show({ position: lastTurn?.after ?? start, lastTurn, legal, animate, arrows: arrows.map((arrow) => ({ path: pathOf(arrow) })) });
  for (const [square, element] of board.drawing.squares) element.classList.toggle("pointed", marks.includes(square));
  if (!animate) return;
  playTurn(lastTurn);
  announce(describeTurn(lastTurn));
}

function setBusy(busy) {
  isBusy = busy;
  root.toggleAttribute("data-busy", busy);
  showButton(button("hint"), true, !busy && !step.finished);
  // A puzzle offers its solution first, and in the same place another go once it is over.
  if (button("solution")) showButton(button("solution"), !step.finished, !busy);
  showButton(button("restart"), step.finished || !button("solution"), !busy);
}

function settle(next, aloud = true) {
  step = next;
  setBusy(false);
  draw(step.moves, step);
  say(step, aloud);
  root.querySelector(".onward").classList.toggle("primary", step.finished);
  if (step.progress) setText(root.querySelector(".progress"), step.progress);
  if (step.finished && step.tone === "good") playEnd(false);
}

async function send(action, move = "") {
  const shown = move ? [...step.moves, move] : step.moves;
  setBusy(true);
  draw(shown, { animate: Boolean(move) });
  say({ headline: move ? "Checking your move…" : "One moment…", tone: "calm" }, false);
  const asking = ask(exercise.url, { action, move, moves: step.moves.join(" ") });
  const failed = (error) => ({ ...step, headline: "That did not go through.", detail: error.message, tone: "bad" });
  const [next] = await Promise.all([asking.catch(failed), move && pause(TURN_MS)]);
  for (let count = shown.length + 1; count <= next.moves.length; count++) {
    draw(next.moves.slice(0, count), { animate: true });
    if (count < next.moves.length) await pause(1.5 * TURN_MS);
  }
  settle(next);
}

onActions(root, {
  hint: () => send("hint"),
  solution: () => send("solution"),
  restart: () => settle(exercise.step),
  "cancel-move": () => board.cancel(),
});
settle(step, false);
