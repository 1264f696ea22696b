// @ts-check
// Starts a game on this screen without loading a page, from any form with `data-instant`.

import { csrfToken } from "./csrf.js";
import { gettext } from "./i18n.js";
import { submit } from "./navigation.js";

/**
 * @param {HTMLElement} root Where the forms are.
 * @param {(refusals: string[] | "unreachable") => void} onRefusal
 * @param {AbortSignal} [signal]
 */
export function startGamesInPlace(root, onRefusal, signal) {
  root.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && "instant" in form.dataset)) return;
    const fields = new FormData(form, event.submitter);
    if (fields.get("mode") === "friend") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    if (csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
    const refusals = await submit(form, fields);
    form.ariaBusy = null;
    if (refusals) onRefusal(refusals);
  }, { signal });
}

export const unreachableStatus = () => ({
  headline: navigator.onLine ? gettext("The site cannot be reached.") : gettext("You are offline."),
  detail: gettext("Try again once you are connected."),
});
