// @ts-check
// Starts a game on this screen without loading a page, from any form with `data-instant`.

import { csrfToken } from "./csrf.js";
import { gettext } from "./i18n.js";
import { submit, visit } from "./navigation.js";
import { worksOffline } from "./offline/device.js";

// After this long without an answer, a game that can be played on the device starts there.
const PATIENCE_MS = 5000;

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
    if (fields.get("mode") === "friend" || event.submitter?.hasAttribute("formaction")) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    if (csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
    const refusals = await start(form, fields);
    form.ariaBusy = null;
    if (refusals) onRefusal(refusals);
  }, { signal });
}

/** @type {(form: HTMLFormElement, fields: FormData) => ReturnType<typeof submit>} */
async function start(form, fields) {
  if (!worksOffline()) return submit(form, fields);
  const hasAi = fields.get("red") === "ai" || fields.get("black") === "ai";
  const isRated = fields.has("rated") && hasAi;
  const hasClock = Boolean(fields.get("ai_clock")) && hasAi;
  const answer = await submit(form, fields, isRated || hasClock ? undefined : PATIENCE_MS);
  if (answer !== "unreachable") return answer;
  if (isRated) return [gettext("A rated game needs a connection. A casual one can be played offline.")];
  if (hasClock) return [gettext("A clock needs a connection. Under More options, choose No clock to play offline.")];
  const offline = await import("./offline/games/start.js").catch(() => null);
  const { address, refusal } = offline?.startOfflineGame(fields) ?? {};
  if (!address) return refusal ? [refusal] : answer;
  await visit(address);
  return null;
}

export const unreachableStatus = () => ({
  headline: navigator.onLine ? gettext("The site cannot be reached.") : gettext("You are offline."),
  detail: gettext("Try again once you are connected."),
});
