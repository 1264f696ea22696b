// @ts-check
// Where there is no room for all of a page's panes, these buttons choose one. The style sheet hides the others.

import { onActions } from "../dom.js";
import { recall, remember } from "../storage.js";
import { recallPlace, rememberPlace } from "./place.js";

/**
 * @param {HTMLElement} root
 * @param {string | null} asked The pane to open with, if not the last one used.
 */
export function setUpTabs(root, asked) {
  const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-action=tab]"))];
  const show = (/** @type {string} */ pane) => {
    root.dataset.shows = pane;
    for (const button of buttons) button.ariaPressed = String(button.dataset.pane === pane);
    rememberPlace("pane", pane);
  };
  const left = recallPlace("pane");
  show(left ?? asked ?? recall("pane", "engine", "sessionStorage"));
  if (asked && !left) {
    // The tabs last, so that a pinned board never hides them.
    for (const part of [root.querySelector(`.pane.${asked}`), buttons[0]]) part?.scrollIntoView({ block: "nearest" });
  }
  onActions(root, {
    tab: (/** @type {HTMLElement} */ { dataset: { pane = "" } }) => {
      show(pane);
      remember("pane", pane, "sessionStorage");
    },
  });
}
