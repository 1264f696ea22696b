// @ts-check
// Any lesson, without the server.

import { pageData } from "../../dom.js";
import { localised } from "../../i18n.js";
import { Runner } from "../../study/runner.js";
import { startOfflineGame } from "../games/start.js";
import { toast } from "../toast.js";
import { showCopy } from "./copies.js";
import { currentRecord } from "./pack.js";

if (showCopy(localised(location.pathname))) {
  const root = /** @type {HTMLElement} */ (document.querySelector(".exercise"));
  /** @type {Required<import("../../study/exercise-types.js").Stage>[]} */
  const stages = pageData("stages");
  root.dataset.furthest = String(currentRecord().firstUnsolved(stages[0].step.lesson, stages.length) || stages.length);
  new Runner(root).begin(stages.map((stage) => ({ ...stage, offline: true })));
  root.querySelector(".finale form")?.addEventListener("submit", startGame);
} else {
  location.replace(localised("/learn/"));
}

/** @param {Event} event The last lesson of a unit offers a game. */
function startGame(event) {
  event.preventDefault();
  const { address, refusal = "" } = startOfflineGame(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  if (address) location.assign(address);
  else toast(refusal);
}
