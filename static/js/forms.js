// @ts-check
// Makes a form fit to send: after a wait, after Back, or from a cached page, whose token and id are empty.

import { noteLeaving } from "./account.js";
import { csrfToken } from "./csrf.js";
import { neutral } from "./i18n.js";
import { unsentKeys } from "./offline/device.js";

const [SIGN_OUT, DELETE_ACCOUNT] = ["/accounts/logout/", "/accounts/delete/"];

const newFormId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {WeakMap<HTMLFormElement, "waiting" | "ready">} */
const held = new WeakMap();

/**
 * No other listener hears of the form until it is sent again.
 * @param {SubmitEvent} event
 * @param {() => Promise<boolean>} prepare Whether to send it.
 */
async function holdUntil(event, prepare) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  event.stopImmediatePropagation();
  if (held.has(form)) return;
  held.set(form, "waiting");
  try {
    const isWanted = await prepare();
    // A browser ignores a form that is sent again before its first event is over.
    await new Promise((wake) => setTimeout(wake));
    held.set(form, "ready");
    if (isWanted) form.requestSubmit(event.submitter);
  } finally {
    held.delete(form);
  }
}

/** @param {SubmitEvent} event */
function prepare(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [token, id] = ["csrfmiddlewaretoken", "form_id"].map((name) => form.elements.namedItem(name));
  if (!(token instanceof HTMLInputElement)) return;
  token.value = csrfToken() || token.value;
  if (id instanceof HTMLInputElement) id.value ||= newFormId();
  const action = neutral(form.getAttribute("action") || location.pathname);
  if (held.get(form) !== "ready") {
    if (!token.value) return holdUntil(event, async () => (await import("./offline/sync.js")).reachServer().then(() => true));
    if (action === SIGN_OUT && unsentKeys().length) return holdUntil(event, async () => (await import("./offline/unsent-work.js")).maySignOut());
  }
  if ([SIGN_OUT, DELETE_ACCOUNT].includes(action) && navigator.onLine) noteLeaving();
}

addEventListener("submit", prepare, { capture: true });

// With its old id, a form on a page that the browser kept would be taken for a second press.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const field of document.querySelectorAll("input")) {
    if (field.name === "form_id") field.value = newFormId();
  }
});
