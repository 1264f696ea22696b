// The position editor. The FEN field is what gets sent, and the server says whether it is possible.

import { Board } from "../board/board.js";
import { crownsOn, readFen, writeFen } from "../board/position.js";
import { inColours } from "../colours.js";
import { onActions, pageData } from "../dom.js";
import { announce } from "../table/announcer.js";
import { bottomSide, flip } from "../table/flip.js";
import { showsNumbers } from "../table/tools.js";

const form = document.querySelector(".editor");
const fields = form.elements;
const { shown, start } = pageData("positions");
let position = readFen(shown);

// With no legal moves, the board reports each chosen square as locked.
const board = new Board(form.querySelector(".board"), {
  bottom: bottomSide("red"),
  onNotice: ({ square }) => square && put(square),
  onDrag: carry,
});
board.root.classList.toggle("numbered", showsNumbers());

function put(square) {
  const [side, rank] = fields.piece.value.split("-");
  const piece = { side, king: rank === "king" || crownsOn(side, square) };
  const present = position.pieces.get(square);
  const removes = !side || (present?.side === side && present.king === piece.king);
  const pieces = new Map(position.pieces);
  if (removes) pieces.delete(square);
  else pieces.set(square, piece);
  change({ pieces });
  announce(`Square ${square}: ${removes ? "empty" : inColours(`${side} ${piece.king ? "king" : "man"}`)}.`);
}

function carry(from, to, trail) {
  // A wobble over the piece's own square is a tap.
  if (to === from) return trail.length || put(from);
  if (!to) return announce("A piece stands on a dark square.");
  const { side, king } = position.pieces.get(from);
  const pieces = new Map(position.pieces);
  pieces.delete(from);
  pieces.set(to, { side, king: king || crownsOn(side, to) });
  change({ pieces });
  announce(`Moved from ${from} to ${to}.`);
}

function change(parts) {
  position = { ...position, ...parts };
  fields.fen.value = writeFen(position);
  draw();
}

function draw() {
  fields.turn.value = position.turn;
  board.show({ position });
}

form.addEventListener("change", ({ target }) => target.name === "turn" && change({ turn: target.value }));
onActions(form, {
  clear: () => change({ pieces: new Map() }),
  start: () => change(readFen(start)),
  flip: () => flip(board, "red"),
});
// Back restores the field, which then holds the position that was built.
addEventListener("pageshow", () => {
  if (/^[BW]:W[K\d,]*:B[K\d,]*$/.test(fields.fen.value) && fields.fen.value !== fields.fen.defaultValue) change(readFen(fields.fen.value));
});
draw();
