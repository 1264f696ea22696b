// @ts-check
// The panel's ladder of opponents: the stars and the next opponent as this device knows them, and the shortcuts under Start.

import { forgetSuggestion, keepStars, starsOf, suggestedLevel } from "../ladder/stars.js";
import { form, isInUse, pick } from "./fields.js";

const shortcuts = /** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll(".ladder-shortcuts button"));
const hasAi = () => form.red.value === "ai" || form.black.value === "ai";
// A level that a link gave is not.
const isLevelOwn = () => form.remember.value.split(" ").includes("level");

function markShortcut() {
  const level = form.mode.value === "screen" && hasAi() ? form.level.value : "";
  for (const button of shortcuts) button.setAttribute("aria-pressed", String(button.value === level));
}

/** A win offline shows here before the server has heard of it. */
export function showLadder() {
  keepStars();
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-opponent]"))) {
    for (const kind of starsOf(Number(part.dataset.opponent))) part.querySelector(`[data-kind=${kind}]`)?.classList.add("earned");
  }
  const isChosen = isInUse() || !isLevelOwn() || new URLSearchParams(location.search).has("level");
  if (!isChosen && suggestedLevel() > Number(form.level.value)) form.level.value = String(suggestedLevel());
  markShortcut();
}

for (const button of shortcuts) {
  button.addEventListener("click", () => pick({ mode: "screen", ...(!hasAi() && { black: "ai" }), level: button.value }));
}
form.addEventListener("input", markShortcut);
form.addEventListener("submit", () => isLevelOwn() && forgetSuggestion());
