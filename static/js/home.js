// The front page: keeps the panel's choices consistent, and lets a move on the board start the game.

import { Board } from "./board/board.js";
import { applyMove, opponent, readFen } from "./board/position.js";
import { pageData } from "./dom.js";
import { remember } from "./storage.js";
import { showsNumbers } from "./table/tools.js";

const form = document.querySelector(".setup");
const fields = form.elements;
const opening = pageData("opening");
const start = readFen(opening.fen);

const board = new Board(document.querySelector(".board"), {
  onMove(move) {
    const turn = applyMove(start, move);
    board.show({ position: turn.after, lastTurn: turn, animate: true });
    remember("first-move", move, "sessionStorage");
    form.requestSubmit();
  },
});
board.root.classList.toggle("numbered", showsNumbers());

function preview() {
  const onScreen = fields.mode.value === "screen";
  const playsRed = onScreen ? fields.red.value === "human" : fields.color.value === "red";
  const fen = fields.fen.value.trim();
  if (fields.rated) fields.rated.disabled = Boolean(fen);
  board.bottom = playsRed ? "red" : "black";
  board.show({
    position: opening.custom && fen === fields.fen.defaultValue.trim() ? readFen(opening.custom) : start,
    legal: onScreen && playsRed && !fen ? opening.legal : [],
  });
}

form.addEventListener("input", ({ target }) => {
  if (target.value === "ai" && target.type === "radio") fields[opponent(target.name)].value = "human";
  // Two controls set the clock, and the one touched last counts.
  if (target.name === "clock") fields.other_clock.value = "";
  if (target.name === "other_clock") for (const radio of fields.clock) radio.checked = !target.value && !radio.value;
  preview();
});
// Also after Back, when the browser restores the form.
addEventListener("pageshow", preview);
preview();
