// @ts-check
// A form with `data-one-tap` may load the next page between the two halves of a double tap. The second half is dropped.

import { recall, remember } from "./storage.js";

const WITHIN_MS = 600;
const WITHIN_PIXELS = 30;

/** @type {{at: number, x: number, y: number} | null} */
const first = recall("tap", null, "sessionStorage");

/** @param {MouseEvent} event */
function hear(event) {
  const { clientX: x, clientY: y, target } = event;
  if (first && Date.now() - first.at < WITHIN_MS && Math.hypot(x - first.x, y - first.y) < WITHIN_PIXELS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target instanceof Element && target.closest("[data-one-tap] button")) {
    remember("tap", { at: Date.now(), x, y }, "sessionStorage");
  }
}

addEventListener("click", hear, { capture: true });
