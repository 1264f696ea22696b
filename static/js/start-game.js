// @ts-check
// Starts a game on this screen without loading a page, from any form with `data-instant`.

import { csrfToken } from "./csrf.js";
import { gettext } from "./i18n.js";
import { submit } from "./navigation.js";

/**
 * @param {HTMLElement} root Where the forms are.
 * @param {(refusals: string[]) => void} onRefusal
 * @param {AbortSignal} [signal]
 */
export function startGamesInPlace(root, onRefusal, signal) {
  root.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && "instant" in form.dataset)) return;
    const fields = new FormData(form);
    if (fields.get("mode") === "friend") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    if (csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
    const refusals = await start(form, fields);
    form.ariaBusy = null;
    if (refusals) onRefusal(refusals);
  }, { signal });
}

/** @type {(form: HTMLFormElement, fields: FormData) => Promise<string[] | null>} */
async function start(form, fields) {
  const answer = await submit(form, fields);
  if (answer !== "unreachable") return answer;
  return [navigator.onLine ? gettext("The site cannot be reached just now. Please try again.") : gettext("You are offline. Try again once you are connected.")];
}
