// @ts-check
// Registers the service worker, and lets a new release take over.

export async function cacheSite() {
  const { release, serviceWorker } = document.body.dataset;
  // Plain HTTP has no service workers, and a private window may refuse one.
  const registration = serviceWorker && (await navigator.serviceWorker?.register(serviceWorker).catch(() => null));
  if (!registration) return;
  const offer = () => registration.waiting?.postMessage({ release });
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
}
