// The small controls under any board: typed moves, square numbers and sound.

import { pathOf } from "../board/position.js";
import { recall, remember } from "../storage.js";
import { enableSound } from "./sound.js";

export const showsNumbers = () => recall("numbers", true);

/** `{move}`, the legal move that the text names, or else `{refusal}`. */
export function findTyped(text, legal) {
  const typed = (text.match(/\d+/g) ?? []).map(Number);
  const exact = legal.filter((move) => String(pathOf(move)) === String(typed));
  const fitting = exact.length ? exact : legal.filter((move) => String([pathOf(move)[0], pathOf(move).at(-1)]) === String(typed));
  if (fitting.length === 1) return { move: fitting[0] };
  if (fitting.length) return { refusal: `More than one route fits: ${fitting.join(" or ")}.` };
  return { refusal: legal.length ? `That is not a legal move here. These are: ${legal.join(", ")}.` : "No move can be made just now." };
}

export function setUpTools(root, board, onTypedMove) {
  const switches = { numbers: (on) => board.root.classList.toggle("numbered", on), sound: enableSound };
  for (const [name, apply] of Object.entries(switches)) {
    const box = root.querySelector(`input[name=${name}]`);
    box.checked = recall(name, true);
    apply(box.checked);
    box.addEventListener("change", () => {
      remember(name, box.checked);
      apply(box.checked);
    });
  }

  const form = root.querySelector(".typed-move");
  let submitted = null;
  form.addEventListener("input", () => (submitted = null));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // "11 15" is easier to type on a phone, and to dictate.
    const text = form.elements.move.value.trim().replace(/(\d)(?:\s+to\s+|[\s,.]+)(?=\d)/gi, "$1-");
    form.elements.move.select();
    submitted = text;
    if (text) onTypedMove(text);
  });
  // For when the typed move has been played. Anything typed since then stays.
  return { clearTypedMove: () => submitted && form.reset() };
}
