// @ts-check
// Where the visitor was on this page. Back and a reload return there, and a link starts afresh.

import { pagePath } from "../i18n.js";
import { recall, remember } from "../storage.js";

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const keyOf = (/** @type {string} */ part) => `place:${part}:${pagePath()}${location.search}`;

/**
 * @param {string} part
 * @param {unknown} value
 */
export const rememberPlace = (part, value) => remember(keyOf(part), value, "sessionStorage");

/**
 * For when the page opens.
 * @param {string} part
 */
export function recallPlace(part) {
  if (navigation?.type === "navigate") rememberPlace(part, null);
  return recall(keyOf(part), null, "sessionStorage");
}
