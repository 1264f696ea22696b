// @ts-check
// The work that every page begins once it is usable.

import "../lobby/found.js";
import "../lobby/header.js";
import "../lobby/seek-list.js";
import { isCached } from "./cached-page.js";
import { cacheSite } from "./caching.js";
import { catchUp } from "./catching-up.js";
import { worksOffline } from "./device.js";
import { isShownOffline, showOffline } from "./needs-server.js";
import { sync } from "./sync.js";
import { offerSetAside } from "./unsent-work.js";

// A line that hangs, or a server that is down, comes back with no `online` event.
const RETRY_MS = 10_000;

let timer = 0;

async function reconnect() {
  clearTimeout(timer);
  if (!worksOffline()) return;
  const isUp = navigator.onLine && (!isCached() || (await catchUp(isShownOffline())));
  showOffline(!isUp);
  if (!isUp && isCached() && document.querySelector(".next-step[data-ruleset]")) (await import("./learning/next-step.js")).offerCourse();
  const isDone = isUp && (await sync());
  clearTimeout(timer);
  if (!isDone && navigator.onLine && !document.hidden) timer = setTimeout(reconnect, isUp ? 6 * RETRY_MS : RETRY_MS);
}

function offerPush() {
  const offer = /** @type {HTMLElement | null} */ (document.querySelector(".push-offer"));
  if (offer && navigator.serviceWorker && "PushManager" in window) import("../push.js").then(({ setUpPushOffer }) => setUpPushOffer(offer)).catch(() => {});
}

offerPush();
addEventListener("page-swapped", offerPush);
for (const type of ["online", "offline", "page-swapped"]) addEventListener(type, reconnect);
document.addEventListener("visibilitychange", () => document.hidden || reconnect());
navigator.serviceWorker?.addEventListener("controllerchange", reconnect);
// In this order, because Chromium puts off a new release for as long as the old worker is busy with this page's requests.
reconnect().finally(() => {
  cacheSite();
  offerSetAside();
});
