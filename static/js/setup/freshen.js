// @ts-check
// Brings the visitor's own parts into a front page that came from the cache, which is anonymous.

import { showRuleset } from "../board/ruleset.js";
import { showDeviceGame } from "./continue-card.js";
import { showLadder } from "./difficulty.js";
import { form, isInUse, pick } from "./fields.js";

/** @param {Document} fresh The front page as the server gives it now. */
export function freshen(fresh) {
  if (!form.isConnected) return;
  for (const part of document.querySelectorAll("main [data-own]")) {
    const own = fresh.getElementById(part.id);
    if (own) part.replaceWith(own);
  }
  if (!isInUse()) copyChoices(fresh);
  showRuleset(/** @type {HTMLElement} */ (document.querySelector("main")));
  showLadder();
  showDeviceGame();
}

/** @param {Document} fresh */
function copyChoices(fresh) {
  const inputs = (/** @type {string} */ selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (fresh.querySelectorAll(`.setup ${selector}`))];
  const changed = inputs("[type=radio]:checked").filter(({ name, value }) => form[name].value !== value);
  pick(Object.fromEntries(changed.map(({ name, value }) => [name, value])));
  for (const { checked } of inputs("[name=rated]")) form.rated.checked = checked;
  for (const { value } of inputs("[name=other_clock]").filter((field) => field.value)) {
    form.other_clock.value = value;
    form.other_clock.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
