// @ts-check
// Goes to a page without loading it: fetches the server's HTML, and puts its <main> in place of this one.
// That works for a page whose module has called `definePage`. Any other address is loaded as usual.

import { element } from "./dom.js";

/**
 * @typedef {{html: Document, url: string, ok: boolean, status: number}} Reply
 * @typedef {{square: string | undefined}} Arrival The square that had the focus on the page before.
 * @typedef {(root: HTMLElement, arrival: Arrival | null) => unknown} Mount
 */

const SHEETS = "link[rel=stylesheet]";
const METADATA = "link[rel=canonical], meta[name=description], meta[name=robots], meta[property]";
const GIVE_UP_MS = 15_000;
const LONGEST_ANIMATION_MS = 2000;

/** @type {Map<string, Mount>} */
const pages = new Map();
let shown = new AbortController();
let shownAddress = performance.getEntriesByType("navigation")[0]?.name ?? "";
/** @type {AbortController | null} */
let pending = null;

const all = (/** @type {ParentNode} */ root, /** @type {string} */ selector) => [...root.querySelectorAll(selector)];
const addressOf = (/** @type {Element} */ file) => file.getAttribute("src") ?? file.getAttribute("href") ?? "";
const main = () => /** @type {HTMLElement} */ (document.querySelector("main"));
// What this page says that the next one will need.
const nextFiles = /** @type {HTMLTemplateElement | null} */ (document.querySelector("#next-page"))?.content ?? new DocumentFragment();

/**
 * @param {string} selector The element by which the page is known.
 * @param {Mount} mount Called now if it is this page, and each time that such a page is swapped in.
 */
export function definePage(selector, mount) {
  pages.set(selector, mount);
  const root = /** @type {HTMLElement | null} */ (document.querySelector(selector));
  if (root) mount(root, null);
}

/** It is aborted just before the page now in view is replaced. */
export const pageSignal = () => shown.signal;

/** Fetches the next page's files ahead. If that fails, the page is loaded as usual when its time comes. */
export function prepareNextPage() {
  const sheets = all(nextFiles, SHEETS).map((link) => fetch(addressOf(link)).then((response) => response.blob()));
  return Promise.allSettled([...sheets, importNextPage()]);
}

const importNextPage = () => Promise.all(all(nextFiles, "script").map((script) => import(addressOf(script))));

/** @param {string} url */
export function visit(url) {
  return alone(async (signal) => {
    const reply = await request(url, {}, signal);
    if (reply?.ok) await show(reply, signal);
    else if (!signal.aborted) location.assign(url);
  });
}

/**
 * Sends a form, and shows the page to which it leads. Otherwise this page stays, and the result says why:
 * the server's words for a refusal, or "unreachable". It is null if there is nothing to say.
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<string[] | "unreachable" | null>}
 */
export function submit(form, fields, patience) {
  return alone(async (signal) => {
    const body = new URLSearchParams(/** @type {string[][]} */ ([...fields]));
    const reply = await request(form.action, { method: "POST", body }, signal, patience);
    if (signal.aborted) return null;
    if (reply?.ok && reply.url !== form.action) return show(reply, signal).then(() => null);
    const refusals = reply ? all(reply.html, "main [role=alert]").map((alert) => alert.textContent ?? "") : [];
    if (refusals.length) return refusals;
    // Our forms redirect, so a plain success came from something in between, like a hotel's sign-in page.
    if (!reply || reply.ok || reply.status >= 500) return "unreachable";
    // The answer is an error page, which the browser can show best. A refused form has changed nothing.
    form.submit();
    return null;
  });
}

/**
 * Only the latest wish counts, so a link that is followed meanwhile is not overtaken.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} go
 */
async function alone(go) {
  pending?.abort();
  const own = (pending = new AbortController());
  addEventListener("beforeunload", () => own.abort(), { signal: own.signal });
  document.body.toggleAttribute("data-fetching", true);
  try {
    return await go(own.signal);
  } finally {
    own.abort();
    if (pending === own) document.body.removeAttribute("data-fetching");
  }
}

/**
 * Null if no answer came.
 * @type {(url: string, options: RequestInit, signal: AbortSignal, patience?: number) => Promise<Reply | null>}
 */
async function request(url, options, signal, patience = GIVE_UP_MS) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  signal.addEventListener("abort", () => limit.abort());
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "text/html" }, signal: limit.signal });
    const html = new DOMParser().parseFromString(await response.text(), "text/html");
    // A service worker may answer with a page that stands in for this one, and has an address of its own.
    return { html, url: response.redirected ? response.url : url, ok: response.ok, status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(reply: Reply, signal: AbortSignal) => Promise<void>} */
async function show({ html, url }, signal) {
  const isReady = fitsThisPage(html) && (await Promise.race([loadFiles(html), wait(GIVE_UP_MS)]));
  const found = isReady && [...pages].find(([selector]) => html.querySelector(selector));
  if (found) await Promise.race([boardAtRest(), wait(LONGEST_ANIMATION_MS)]);
  if (signal.aborted) return;
  if (!found) return location.assign(url);
  const [selector, mount] = found;
  const square = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.square;
  shown.abort();
  shown = new AbortController();
  history.pushState(null, "", url);
  shownAddress = location.href;
  replacePage(html);
  mount(/** @type {HTMLElement} */ (document.querySelector(selector)), { square });
  dispatchEvent(new Event("page-swapped"));
}

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * It must be for the same account, of the same release and language, and need no script that would only run as a page loads.
 * @param {Document} html
 */
function fitsThisPage(html) {
  const known = new Set([document, nextFiles].flatMap((root) => all(root, "script[src]").map(addressOf)));
  if (html.documentElement.lang !== document.documentElement.lang) return false;
  // A cached page is for any account.
  const names = "cached" in html.body.dataset ? ["release"] : ["account", "release"];
  const isAlike = names.every((name) => html.body.dataset[name] === document.body.dataset[name]);
  return isAlike && all(html, "script[src]").every((script) => known.has(addressOf(script)));
}

/**
 * Whether they all came. New style sheets do not apply yet.
 * @param {Document} html
 */
function loadFiles(html) {
  const present = new Set(all(document, SHEETS).map(addressOf));
  const sheets = all(html, SHEETS).map(addressOf).filter((href) => !present.has(href)).map((href) => new Promise((onload, onerror) => {
    document.head.append(Object.assign(element("link", { rel: "stylesheet", href, media: "not all" }), { onload, onerror }));
  }));
  return Promise.all([...sheets, importNextPage()]).then(() => true, () => false);
}

/** A piece that is still sliding would jump to its square. */
function boardAtRest() {
  const animations = document.querySelector(".board")?.getAnimations({ subtree: true }) ?? [];
  return Promise.allSettled(animations.filter(({ effect }) => effect?.getTiming().iterations !== Infinity).map(({ finished }) => finished));
}

/** @param {Document} html */
function replacePage(html) {
  const wanted = new Set(all(html, SHEETS).map(addressOf));
  for (const link of all(document.head, SHEETS)) {
    if (wanted.has(addressOf(link))) link.removeAttribute("media");
    else link.remove();
  }
  document.title = html.title;
  for (const tag of all(document, METADATA)) tag.remove();
  document.head.append(...all(html, METADATA));
  updateLinks(html);
  document.body.toggleAttribute("data-cached", "cached" in html.body.dataset);
  // A screen reader goes on listening to the log only if it stays.
  for (const child of all(main(), ":scope > :not([role=log])")) child.remove();
  main().prepend(...all(html, "main > *"));
  const isNearTop = scrollY < innerHeight / 4 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  scrollTo({ top: 0, behavior: isNearTop ? "smooth" : "instant" });
}

/**
 * The menu marks the page in view, and Sign in leads back to it.
 * @param {Document} html
 */
function updateLinks(html) {
  const [links, fresh] = [document, html].map((root) => all(root, "body > :is(header, footer) a:not(.header-notice)"));
  if (links.length !== fresh.length) return;
  links.forEach((link, index) => {
    link.setAttribute("href", addressOf(fresh[index]));
    link.ariaCurrent = fresh[index].getAttribute("aria-current");
  });
}

/** Back and Forward load their page, since what it showed may no longer be true. */
function followHistory() {
  const [from, to] = [shownAddress, location.href].map((address) => address.split("#")[0]);
  if (from === to) return;
  pending?.abort();
  location.reload();
}

addEventListener("popstate", followHistory);
// Either may have been pressed again while this module was loading. Some browsers do not name the first address.
if (shownAddress.startsWith(location.origin)) followHistory();
else shownAddress = location.href;
