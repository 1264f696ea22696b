// @ts-check
// Answers from the cache when the server cannot. It imports nothing, because not every browser lets a service worker.
// games/offline/views.py serves it, after a line that sets `self.site`.

/** @typedef {{type: string, text?: string, base64?: string}} Entry */
/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Extendable */

// TypeScript cannot load a worker's types beside a page's.
const worker = /** @type {any} */ (self);
/** @type {{release: string, bundle: string, offlinePage: string, standIns: {paths: string, page: string, if_not_found: boolean}[]}} */
const site = worker.site;

const CACHE = `release-${site.release}`;
// A page that has taken this long may be slow to make, or the line may be dead. A ping tells which.
const PATIENCE_MS = 1500;
const PING_MS = 2500;
const PAGE_HEADERS = ["Content-Security-Policy", "X-Content-Type-Options", "Referrer-Policy", "Cross-Origin-Opener-Policy"];

async function download() {
  const reply = await fetch(site.bundle);
  /** @type {{release: string, responses: Record<string, Entry>}} */
  const { release, responses } = await reply.json();
  if (release !== site.release) throw new Error("The server has another release by now.");
  const headers = Object.fromEntries(PAGE_HEADERS.map((name) => [name, reply.headers.get(name) ?? ""]));
  const cache = await caches.open(CACHE);
  for (const [address, { type, text, base64 = "" }] of Object.entries(responses)) {
    const body = text ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    await cache.put(address, new Response(body, { headers: { ...headers, "Content-Type": type } }));
  }
}

async function install() {
  const existed = await caches.has(CACHE);
  try {
    await download();
  } catch (error) {
    if (!existed) await caches.delete(CACHE);
    throw error;
  }
}

async function activate() {
  // A still newer release may be filling a cache of its own, and will tidy up in its turn.
  if (!worker.registration.installing) {
    for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * A new release waits until the site's windows are closed, or until the only one shows that release already.
 * @param {string} release The release of the page that asks.
 */
async function takeOver(release) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (release === site.release && windows.length === 1) worker.skipWaiting();
}

/** @param {string} address */
const cached = (address) => caches.match(address, { cacheName: CACHE });

const answersPing = () => fetch("/ping", { signal: AbortSignal.timeout(PING_MS) }).then(({ ok }) => ok, () => false);

/**
 * @param {Promise<Response>} asked
 * @returns {Promise<Response | null>} Null if the line is cut or hangs, or a proxy cannot reach the site.
 */
async function unlessDown(asked) {
  const reply = asked.then(async (response) => (response.status < 502 || (await answersPing()) ? response : null), () => null);
  const isLate = await Promise.race([reply.then(() => false), new Promise((wake) => setTimeout(wake, PATIENCE_MS, true))]);
  return isLate ? Promise.race([reply, answersPing().then((isUp) => (isUp ? reply : null))]) : reply;
}

/** @param {Request} request */
async function page(request) {
  const { pathname } = new URL(request.url);
  const standIn = site.standIns.find(({ paths }) => new RegExp(paths).test(pathname));
  const asked = fetch(request);
  const response = await unlessDown(asked);
  if (response && !(response.status === 404 && standIn?.if_not_found)) return response;
  return (await cached(pathname)) ?? (await cached(standIn?.page ?? site.offlinePage)) ?? asked;
}

/** @param {Request} request A form is never given up while it may yet arrive. */
const form = (request) => fetch(request).catch(async () => (await cached(site.offlinePage)) ?? Response.error());

/** @param {Request} request Its address names its contents, so the cache of any release will do. */
const file = async (request) => (await caches.match(request.url)) ?? fetch(request);

/** @param {Request} request */
function handlerOf({ url, method, mode, headers }) {
  const { origin, pathname, searchParams } = new URL(url);
  if (origin !== location.origin) return null;
  // Safari may drop the files of a form that passes through a worker.
  if (method !== "GET") return mode === "navigate" && !headers.get("Content-Type")?.startsWith("multipart/") ? form : null;
  if (pathname.startsWith("/static/") || searchParams.has("release")) return file;
  return mode === "navigate" || headers.get("Accept")?.startsWith("text/html") ? page : null;
}

worker.addEventListener("install", (/** @type {Extendable} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {Extendable} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {Extendable & MessageEvent} */ event) => event.waitUntil(takeOver(event.data.release)));
worker.addEventListener("fetch", (/** @type {Event & {request: Request, respondWith(reply: Promise<Response>): void}} */ event) => {
  const handler = handlerOf(event.request);
  if (handler) event.respondWith(handler(event.request));
});
