// @ts-check
// The board as a PNG file, the way round that it is shown.

import { download } from "../download.js";
import { gettext } from "../i18n.js";
import { edgeLabels } from "./edges.js";
import { labelOf, place, ruleset, sideName } from "./ruleset.js";
import { spriteUrl } from "./sprite.js";

const SQUARE = 100;
const FRAME = 12;
const CAPTION = 48;
// The order of the colours in a piece set's picture, whose cells are as large as a square here.
const COLUMNS = ["red", "black", "white"];

/**
 * @param {import("./board.js").Board} board
 * @param {string} turn
 */
export async function downloadPicture(board, turn) {
  const squares = ruleset.squares.map((_, index) => index + 1);
  const width = ruleset.size * SQUARE + 2 * FRAME;
  const sprite = await imageAt(spriteUrl(board.root));
  const canvas = Object.assign(document.createElement("canvas"), { width, height: width + CAPTION });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(board.root);
  const fill = (/** @type {string} */ colour, /** @type {[number, number, number, number]} */ ...box) => {
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(...box);
    pen.fillStyle = "#fff";
  };
  fill("--frame", 0, 0, canvas.width, canvas.height);
  fill("--square-light", FRAME, FRAME, ruleset.size * SQUARE, ruleset.size * SQUARE);
  pen.font = "16px sans-serif";
  const isLabelled = board.root.classList.contains("numbered");
  for (const square of squares) {
    const { row, column } = place(square, board.bottom);
    const [x, y, piece] = [FRAME + column * SQUARE, FRAME + row * SQUARE, board.drawing.pieceOn(square)?.dataset];
    fill("--square-dark", x, y, SQUARE, SQUARE);
    if (piece) pen.drawImage(sprite, COLUMNS.indexOf(piece.colour) * SQUARE, piece.piece.endsWith("king") ? SQUARE : 0, SQUARE, SQUARE, x, y, SQUARE, SQUARE);
    if (isLabelled && !ruleset.letters) pen.fillText(labelOf(square), x + 3, y + 16);
  }
  for (const { edge, text, row, column, isDark } of isLabelled ? edgeLabels(board.bottom) : []) {
    const [right, down] = edge === "rank" ? [3, 16] : [SQUARE - 12, SQUARE - 5];
    pen.fillStyle = isDark ? "#fff" : style.getPropertyValue("--frame");
    pen.fillText(text, FRAME + column * SQUARE + right, FRAME + row * SQUARE + down);
  }
  pen.fillStyle = "#fff";
  Object.assign(pen, { font: "bold 28px serif", textAlign: "center" });
  pen.fillText(gettext("{side} to move", { side: sideName(turn) }), width / 2, width + CAPTION - 20);
  download(await new Promise((resolve) => canvas.toBlob(/** @type {BlobCallback} */ (resolve))), "checkers-position.png");
}

/** @param {string} src */
async function imageAt(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}
