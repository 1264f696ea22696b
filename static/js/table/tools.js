// The box under any board in which a move can be typed.

import { pathOf } from "../board/ruleset.js";
import { findTyped } from "./words.js";

export function setUpTools(root, board, onTypedMove) {
  const form = root.querySelector(".typed-move");
  let submitted = null;
  form.addEventListener("input", () => (submitted = null));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // "11 15" is easier to type on a phone, and "11 to 15", in any language, to dictate.
    const text = form.elements.move.value.trim().replace(/(\d)(?:\s+\p{L}+\s+|[\s,.]+)(?=[a-l]?\d)/giu, "$1-");
    form.elements.move.select();
    submitted = text;
    if (text && !findTyped(text, board.legal).move) board.showRequired(pathOf(text)[0]);
    if (text) onTypedMove(text);
  });
  // For when the typed move has been played. Anything typed since then stays.
  return { clearTypedMove: () => submitted && form.reset() };
}
