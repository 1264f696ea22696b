// @ts-check
// The offer of notifications in parts/push_offer.html. The browser is asked only when its button is pressed.

import { csrfToken } from "./csrf.js";
import { setText } from "./dom.js";
import { gettext, localised } from "./i18n.js";

/** @type {(options?: RequestInit) => Promise<{key: string, endpoint: string | null, error?: string}>} */
const askServer = (options = {}) => fetch(localised("/push/"), { ...options, headers: { "X-CSRFToken": csrfToken() } }).then((reply) => reply.json());

/** @type {(manager: PushManager, key: string) => Promise<string>} What went wrong, if anything did. */
async function subscribe(manager, key) {
  if ((await Notification.requestPermission()) !== "granted") return gettext("Your browser has not allowed notifications. You can change that in its settings for this site.");
  // An older one may be for another key, or have been dropped by its service.
  await (await manager.getSubscription())?.unsubscribe();
  const { endpoint = "", keys } = (await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  return (await askServer({ method: "POST", body: new URLSearchParams({ endpoint, ...keys }) })).error ?? "";
}

/** @param {PushManager} manager */
async function unsubscribe(manager) {
  await askServer({ method: "DELETE" });
  await (await manager.getSubscription())?.unsubscribe();
  return "";
}

/** @param {HTMLElement} offer */
export async function setUpPushOffer(offer) {
  const { pushManager: manager } = await navigator.serviceWorker.ready;
  const [{ key, endpoint }, held] = await Promise.all([askServer(), manager.getSubscription()]);
  const [words, button] = /** @type {HTMLElement[]} */ ([...offer.children]);
  const [invitation, isSetting] = [words.textContent ?? "", "pushSetting" in offer.dataset];
  let isOn = Boolean(endpoint) && endpoint === held?.endpoint;
  const show = (fault = "") => {
    setText(words, fault || (isOn ? gettext("Notifications are on in this browser.") : invitation));
    setText(button, isOn ? gettext("Turn off") : gettext("Notify me"));
  };
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    const fault = await (isOn ? unsubscribe(manager) : subscribe(manager, key)).catch(() => gettext("This browser could not change its notifications. Please try again later."));
    if (!fault) isOn = !isOn;
    show(fault);
    // The second half of a double tap must not undo the first.
    setTimeout(() => (button.ariaBusy = null), 600);
  });
  show();
  // Whoever has answered is not asked again.
  offer.hidden = !isSetting && (isOn || Notification.permission === "denied");
}
