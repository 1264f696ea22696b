// @ts-check
// Answers from the cache when the server cannot, and shows pushes. It imports nothing, because not every browser lets a service worker.
// games/offline/views.py serves it, after a line that sets `self.site`.

/** @typedef {{type: string, text?: string, base64?: string}} Entry */
/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Extendable */

// TypeScript cannot load a worker's types beside a page's.
const worker = /** @type {any} */ (self);
/** @type {{release: string, bundle: string, offlinePage: string, icon: string, standIns: {paths: string, page: string, if_not_found: boolean}[]}} */
const site = worker.site;

const CACHE = `release-${site.release}`;
const EDITION = "/offline/edition";
// A page that has taken this long may be slow to make, or the line may be dead. A ping tells which.
const PATIENCE_MS = 1500;
const PING_MS = 2500;
const PAGE_HEADERS = ["Content-Security-Policy", "X-Content-Type-Options", "Referrer-Policy", "Cross-Origin-Opener-Policy"];

/** @type {Promise<void> | null} */
let downloading = null;

// As in i18n.js. The cache holds the pages of one language, under their addresses with no prefix.
const PREFIX = /^\/([a-z]{2}(?:-[a-z]{2})?)(?=\/)/;
const languageOf = (/** @type {string} */ url) => new URL(url).pathname.match(PREFIX)?.[1] ?? "en";
const pathOf = (/** @type {string} */ url) => new URL(url).pathname.replace(PREFIX, "");
const languageIn = (/** @type {string | undefined} */ edition) => edition?.split(" ")[0];

/** @param {string} language */
async function download(language) {
  const reply = await fetch((language === "en" ? "" : `/${language}`) + site.bundle);
  /** @type {{release: string, edition: string, responses: Record<string, Entry>}} */
  const { release, edition, responses } = await reply.json();
  if (release !== site.release) throw new Error("The server has another release by now.");
  const headers = Object.fromEntries(PAGE_HEADERS.map((name) => [name, reply.headers.get(name) ?? ""]));
  const cache = await caches.open(CACHE);
  for (const [address, { type, text, base64 = "" }] of Object.entries(responses)) {
    const body = text ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    await cache.put(address, new Response(body, { headers: { ...headers, "Content-Type": type } }));
  }
  await cache.put(EDITION, new Response(edition));
}

async function install() {
  const existed = await caches.has(CACHE);
  const [shown] = await worker.clients.matchAll({ includeUncontrolled: true });
  try {
    await download(languageIn(await (await caches.match(EDITION))?.text()) ?? languageOf(shown?.url ?? location.origin));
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
 * @param {{release: string, edition?: string}} shown What a page from the server has.
 */
async function hear({ release, edition }) {
  if (release !== site.release) return;
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.length === 1) worker.skipWaiting();
  // A download that is under way may be of the language that the visitor has just left.
  while (downloading) await downloading.catch(() => {});
  if (edition && edition !== (await heldEdition())) await (downloading ??= download(String(languageIn(edition))).finally(() => (downloading = null)));
}

/** @param {string} address */
const cached = (address) => caches.match(address, { cacheName: CACHE });
const heldEdition = async () => (await cached(EDITION))?.text();

const answersPing = () => fetch("/ping", { signal: AbortSignal.timeout(PING_MS) }).then(({ ok }) => ok, () => false);

/** @type {(asked: Promise<Response>) => Promise<Response | null>} Null if the line is cut, or a proxy cannot reach the site. */
const unlessFailed = (asked) => asked.then(async (response) => (response.status < 502 || (await answersPing()) ? response : null), () => null);

/** @param {Promise<Response>} asked Also null if the line hangs. */
async function unlessDown(asked) {
  const reply = unlessFailed(asked);
  const isLate = await Promise.race([reply.then(() => false), new Promise((wake) => setTimeout(wake, PATIENCE_MS, true))]);
  return isLate ? Promise.race([reply, answersPing().then((isUp) => (isUp ? reply : null))]) : reply;
}

/** @param {Request} request */
async function page(request) {
  const pathname = pathOf(request.url);
  const standIn = site.standIns.find(({ paths }) => new RegExp(paths).test(pathname));
  const asked = fetch(request);
  const response = await unlessDown(asked);
  if (response && !(response.status === 404 && standIn?.if_not_found)) return response;
  return (await cached(pathname)) ?? (await cached(standIn?.page ?? site.offlinePage)) ?? asked;
}

/** @param {Request} request A form is never given up while it may yet arrive. */
async function form(request) {
  const sent = fetch(request);
  return (await unlessFailed(sent)) ?? (await cached(site.offlinePage)) ?? sent;
}

/** @param {Request} request The app opens from the cache, and the page then asks for the visitor's own parts. */
const launch = async (request) => (languageIn(await heldEdition()) === languageOf(request.url) && (await cached("/"))) || page(request);

/** @param {Request} request Its address names its contents, so the cache of any release will do. */
const file = async (request) => (await caches.match(request.url)) ?? fetch(request);

/** @param {Request} request */
function handlerOf({ url, method, mode, headers, cache, referrer }) {
  const { origin, pathname, search, searchParams } = new URL(url);
  if (origin !== location.origin) return null;
  // Safari may drop the files of a form that passes through a worker.
  if (method !== "GET") return mode === "navigate" && !headers.get("Content-Type")?.startsWith("multipart/") ? form : null;
  if (pathname.startsWith("/static/") || searchParams.has("release")) return file;
  // Not after a reload, a link or a form on this site, whose news the page must have from the start.
  if (mode === "navigate" && pathOf(url) + search === "/" && cache === "default" && !referrer.startsWith(origin)) return launch;
  return mode === "navigate" || headers.get("Accept")?.startsWith("text/html") ? page : null;
}

/** @param {{title: string, body: string, url: string}} news Newer news of a game takes the place of the older. */
const notify = ({ title, body, url }) => worker.registration.showNotification(title, { body, icon: site.icon, tag: url, renotify: true, data: url });

/** @param {Notification} notification */
async function openNews(notification) {
  notification.close();
  const { href } = new URL(notification.data, location.origin);
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((/** @type {{url: string}} */ one) => one.url === href);
  await (open ? open.focus() : worker.clients.openWindow(href));
}

worker.addEventListener("push", (/** @type {Extendable & {data: {json(): any}}} */ event) => event.waitUntil(notify(event.data.json())));
worker.addEventListener("notificationclick", (/** @type {Extendable & {notification: Notification}} */ event) => event.waitUntil(openNews(event.notification)));
worker.addEventListener("install", (/** @type {Extendable} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {Extendable} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {Extendable & MessageEvent} */ event) => event.waitUntil(hear(event.data)));
worker.addEventListener("fetch", (/** @type {Event & {request: Request, respondWith(reply: Promise<Response>): void}} */ event) => {
  const handler = handlerOf(event.request);
  if (handler) event.respondWith(handler(event.request));
});
