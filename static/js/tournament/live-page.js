// @ts-check
// What the tournament's page and the projector's share: they show whatever the socket sends.

import { pageData, setText } from "../dom.js";
import { follow } from "./follow.js";
import { LiveBoards } from "./live-boards.js";
import { showParts } from "./parts.js";

/**
 * @param {HTMLElement} root
 * @param {"page" | "projector"} view
 * @param {(state: import("./follow.js").State) => void} onState After each state has been shown, the first too.
 */
export function keepUpToDate(root, view, onState) {
  const boards = new LiveBoards(root);
  const connection = /** @type {HTMLElement} */ (document.querySelector(".connection"));

  /** @param {import("./follow.js").State} state */
  function show(state) {
    root.dataset.status = state.status;
    for (const box of root.querySelectorAll("[data-if-open]")) box.toggleAttribute("hidden", !state.takes_entries);
    showParts(root, state.parts ?? {});
    boards.draw();
    onState(state);
  }

  boards.set(pageData("tournament-boards"));
  show(pageData("tournament-state"));
  follow(root.dataset.tournament, view, {
    onState: show,
    onBoards: (latest) => boards.set(latest),
    onTrouble(trouble) {
      connection.hidden = !trouble;
      setText(connection, trouble);
    },
  });
}
