// @ts-check
// The visitor's one socket. The tab in view holds it, or while a search goes on, the last one that was.

import { Socket } from "../socket.js";

/**
 * @typedef {{id: string, kind: string, who: string, terms: string}} Seek
 * @typedef {Seek & {has_accepted: boolean, answer_in: number}} Found
 * @typedef {{url: string, found: Found | null, ended: string | null}} Search
 * @typedef {{revision: number, badge?: import("../badge.js").Waiting, search?: Search | null, seeks: Seek[]}} State
 * @typedef {(state: State | null, isFirst: boolean) => void} Listener The state is null while there is no connection.
 */

/** @type {Set<Listener>} */
const listeners = new Set();
const otherTabs = new BroadcastChannel("visitor-socket");
/** @type {Socket | null} */
let socket = null;
/** @type {State | null} */
let state = null;
let isSearching = false;

/** @param {Listener} listener */
export function onVisitorState(listener) {
  listeners.add(listener);
  if (state) listener(state, true);
}

/** @type {Listener} */
function tell(latest, isFirst) {
  state = latest;
  if (latest) isSearching = Boolean(latest.search && !latest.search.ended);
  // Only then, since a message also drops the pages that the browser keeps for Back.
  if (latest && isFirst && isSearching && !document.hidden) otherTabs.postMessage("in view");
  for (const listener of listeners) listener(latest, isFirst);
}

function close() {
  socket?.destroy();
  socket = null;
  tell(null, false);
}

function open() {
  const query = new URLSearchParams({ on: location.pathname, ...(document.querySelector("[data-seek-list]") && { list: "" }) });
  socket = new Socket(`/ws/visitor/?${query}`, {
    isRelaxed: true,
    onMessage: (/** @type {any} */ message, /** @type {boolean} */ isFirst) => message.type === "visitor" && tell(message, isFirst),
    onOffline: () => tell(null, false),
  });
}

function update() {
  const isWanted = !("busy" in document.body.dataset) && (!document.hidden || (socket && isSearching));
  if (!isWanted) close();
  else if (!socket && navigator.onLine) open();
}

// An error page has no header to keep up.
if (document.querySelector(".header-notice")) {
  for (const type of ["busy-changed", "online"]) addEventListener(type, update);
  document.addEventListener("visibilitychange", update);
  // The address has changed, and a passer-by may have become a guest.
  addEventListener("page-swapped", () => {
    close();
    update();
  });
  otherTabs.addEventListener("message", () => document.hidden && close());
  update();
}
