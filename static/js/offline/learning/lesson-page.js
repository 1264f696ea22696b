// @ts-check
// Any lesson, without the server.

import { pageData } from "../../dom.js";
import { Runner } from "../../study/runner.js";
import { showCopy } from "./copies.js";
import { currentRecord } from "./pack.js";

if (showCopy(location.pathname)) {
  const root = /** @type {HTMLElement} */ (document.querySelector(".exercise"));
  /** @type {Required<import("../../study/exercise-types.js").Stage>[]} */
  const stages = pageData("stages");
  root.dataset.furthest = String(currentRecord().firstUnsolved(stages[0].step.lesson, stages.length) || stages.length);
  new Runner(root).begin(stages.map((stage) => ({ ...stage, offline: true })));
} else {
  location.replace("/learn/");
}
