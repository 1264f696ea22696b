// @ts-check
// The picture that holds the chosen piece set. Only the style sheets know its address.

import { element } from "../dom.js";

/** @param {Element} board */
export const spriteUrl = (board) => getComputedStyle(board, "::before").backgroundImage.slice(5, -2);

/**
 * A style sheet's image fails in silence. This loads the same file, so that recovery.js hears of it.
 * @param {Element} board
 */
export function watchSprite(board) {
  const src = spriteUrl(board);
  if (src && !document.querySelector("img[data-needed]")) document.body.append(element("img", { src, alt: "", hidden: "", "data-needed": "" }));
}
