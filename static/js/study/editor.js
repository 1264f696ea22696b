// The position editor. The FEN field is what gets sent, and the server says whether it is possible.

import { Board } from "../board/board.js";
import { downloadPicture } from "../board/picture.js";
import { crownsOn, readFen, writeFen } from "../board/position.js";
import { chooseRuleset, colourOf, labelOf, showRuleset, pieceName, ruleset } from "../board/ruleset.js";
import { onActions, pageData, setAvailable } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { settle } from "../table/buttons.js";
import { bottomSide, flip } from "../table/flip.js";
import { lookUp } from "./ask.js";
import { transferred } from "./transfer.js";

const TYPING_MS = 400;
const UNDO_STEPS = 50;

const form = document.querySelector(".editor");
const fields = form.elements;
const { shown } = pageData("positions");
chooseRuleset(fields.ruleset.value);
let position = readFen(shown);
// Whether the field holds text that the board does not show in full.
let isTyped = fields.fen.value !== shown;
// Whether the position was last typed or pasted. Another ruleset then reads the same text in its own way.
let isFromText = isTyped;
let timer = null;
let earlier = [];
// By the board's size: the work that was left there.
const setAside = new Map();
const help = form.querySelector(".fen-fault");
const usualHelp = help.cloneNode(true);

// With no legal moves, the board reports each chosen square as locked.
const board = new Board(form.querySelector(".board"), {
  bottom: bottomSide("red"),
  onNotice: ({ square }) => square && put(square),
  onDrag: carry,
});

function put(square) {
  const [side, rank] = fields.piece.value.split("-");
  const piece = { side, king: rank === "king" || (Boolean(side) && crownsOn(side, square)) };
  const present = position.pieces.get(square);
  const removes = !side || (present?.side === side && present.king === piece.king);
  const pieces = new Map(position.pieces);
  if (removes) pieces.delete(square);
  else pieces.set(square, piece);
  change({ pieces });
  const now = removes ? pgettext("square", "empty") : pieceName(piece);
  announce(gettext("Square {square}: {piece}.", { square: labelOf(square), piece: now }));
}

function carry(from, to, trail) {
  // A wobble over the piece's own square is a tap.
  if (to === from) return trail.length || put(from);
  if (!to) return announce(gettext("A piece stands on a dark square."));
  const { side, king } = position.pieces.get(from);
  const pieces = new Map(position.pieces);
  pieces.delete(from);
  pieces.set(to, { side, king: king || crownsOn(side, to) });
  change({ pieces });
  announce(gettext("Moved from {from} to {to}.", { from: labelOf(from), to: labelOf(to) }));
}

/** Undo will return to the position that this one replaces. */
function advance(next) {
  if (writeFen(next) !== writeFen(position)) earlier = [...earlier.slice(1 - UNDO_STEPS), writeFen(position)];
  position = next;
}

function undo() {
  position = readFen(earlier.pop());
  change({});
  announce(gettext("The last change is undone."));
}

function change(parts) {
  advance({ ...position, ...parts });
  fields.fen.value = writeFen(position);
  isTyped = isFromText = false;
  showFault("");
  draw();
  keepInAddress();
}

/** The board follows what is typed or pasted, as far as that can be read. */
async function readTyped() {
  const [typed, asked] = [fields.fen.value, ruleset];
  const { fen, error } = typed.trim() ? await lookUp(form.dataset.checkUrl, { ruleset: fields.ruleset.value, fen: typed }).catch(({ message }) => ({ error: message })) : {};
  if (typed !== fields.fen.value || asked !== ruleset) return;
  if (fen) advance(readFen(fen));
  isTyped = !fen || Boolean(error);
  showFault(error);
  draw();
}

function showFault(fault) {
  help.replaceChildren(...(fault ? [fault] : usualHelp.cloneNode(true).childNodes));
  showRuleset(help);
  help.toggleAttribute("data-bad", Boolean(fault));
  if (fault) announce(fault);
}

function chooseTurn(turn) {
  if (!isTyped || !fields.fen.value.trim()) return change({ turn });
  position = { ...position, turn };
  fields.fen.value = fields.fen.value.replace(/(?:[BW]\s*:\s*(?=[BW]\s*:[^:]+:\s*[BW]))?[BW?](?=\s*:)/i, ruleset.sides[turn].letter);
  readTyped();
}

/** The pieces stay where they are. Work on a board of another size waits until that board is chosen again. */
function changeRuleset() {
  const left = { ruleset, positions: [...earlier.map(readFen), position] };
  const hasWork = position.pieces.size > 0 && writeFen(position) !== ruleset.start.fen;
  setAside.set(ruleset.size, left);
  chooseRuleset(fields.ruleset.value);
  const work = setAside.get(ruleset.size);
  earlier = work?.positions.map((one) => writeFen(transferred(one, work.ruleset, ruleset))) ?? [ruleset.start.fen];
  position = readFen(earlier.pop());
  form.querySelector(".callout.error")?.remove();
  if (isTyped || (isFromText && work === left)) readTyped();
  else change({});
  draw();
  if (!hasWork || work === left || isTyped) return;
  help.textContent = gettext("Your {size}×{size} position is kept. Choose a game on that board to get it back.", { size: left.ruleset.size });
  announce(help.textContent);
}

function draw() {
  showRuleset(form);
  for (const piece of form.querySelectorAll(".palette .piece")) {
    const [side, rank] = piece.dataset.piece.split("-");
    piece.dataset.colour = colourOf(side);
    piece.previousElementSibling.ariaLabel = pieceName({ side, king: rank === "king" });
  }
  fields.turn.value = position.turn;
  fields.shown.value = writeFen(position);
  board.show({ position });
  setAvailable(form.querySelector("[data-action=undo]"), earlier.length > 0);
}

// A reload then opens the same position.
function keepInAddress() {
  const query = { ruleset: fields.ruleset.value, fen: fields.fen.value, ...(isTyped && { shown: fields.shown.value }) };
  try {
    history.replaceState(null, "", `?${new URLSearchParams(query)}`);
  } catch {
    // Safari allows only so many in a row, and the next change will do it.
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "turn") chooseTurn(target.value);
  if (target.name === "ruleset") changeRuleset();
  keepInAddress();
});
fields.fen.addEventListener("input", ({ inputType }) => {
  isTyped = isFromText = true;
  clearTimeout(timer);
  timer = setTimeout(readTyped, inputType === "insertFromPaste" ? 0 : TYPING_MS);
  keepInAddress();
});
onActions(form, {
  clear: () => change({ pieces: new Map() }),
  start: () => change(readFen(ruleset.start.fen)),
  undo,
  flip: () => flip(board, "red"),
  picture: (button) => {
    settle(button);
    downloadPicture(board, position.turn).catch(() => showFault(gettext("The picture could not be made. Check your connection.")));
  },
});
draw();
