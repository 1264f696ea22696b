// @ts-check
// Registers the service worker, and tells it which release, language and colours the server's pages have now.

import { isCached } from "./cached-page.js";
import { worksOffline } from "./device.js";

// The game's own files come first.
const FIRST_DOWNLOAD_AFTER_MS = 1000;

export async function cacheSite() {
  const { release, edition, serviceWorker } = document.body.dataset;
  // Plain HTTP has no service workers.
  if (!serviceWorker || !navigator.serviceWorker) return;
  if (!worksOffline()) await new Promise((wake) => setTimeout(wake, FIRST_DOWNLOAD_AFTER_MS));
  // A private window may refuse one.
  const registration = await navigator.serviceWorker.register(serviceWorker).catch(() => null);
  if (!registration || isCached()) return;
  const tell = () => (registration.waiting ?? registration.active)?.postMessage({ release, edition });
  const follow = () => registration.installing?.addEventListener("statechange", tell);
  registration.addEventListener("updatefound", follow);
  follow();
  tell();
}
