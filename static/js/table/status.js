import { setProse } from "../dom.js";
import { showButton } from "./buttons.js";

/** Fills the box that tells the player what happens next. `actions` names its buttons to show. */
export function showStatus(box, { headline, detail = "", tone = "", final = false, actions = [] }) {
  setProse(box.querySelector(".headline"), headline);
  setProse(box.querySelector(".detail"), detail);
  box.dataset.tone = tone;
  box.classList.toggle("final", final);
  for (const button of box.querySelectorAll(".message [data-action]")) showButton(button, actions.includes(button.dataset.action));
}
