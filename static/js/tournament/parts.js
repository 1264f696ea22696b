// @ts-check
// Puts the server's newly rendered parts into the page. Only what differs is touched, so that a button or a
// link that has not changed keeps the focus, and a tap that is on its way to it.

import { settle } from "../table/buttons.js";

// Scripts, or the reader, fill or mark these.
const FILLED_HERE = "[data-countdown], .time, .late, svg";
const SET_HERE = new Set(["aria-disabled", "data-settling", "data-own", "data-to-move", "open"]);

/**
 * @param {HTMLElement} root
 * @param {Record<string, string>} parts
 */
export function showParts(root, parts) {
  for (const [name, html] of Object.entries(parts)) {
    const place = root.querySelector(`[data-part=${name}]`);
    if (!place) continue;
    const template = document.createElement("template");
    template.innerHTML = html;
    const before = new Set([...place.querySelectorAll(".button")].map(purposeOf));
    updateChildren(place, template.content);
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (place.querySelectorAll(".button:not(:disabled)"))) {
      if (!before.has(purposeOf(button))) settle(button);
    }
  }
}

/** @param {Element} button */
function purposeOf(button) {
  return `${button.textContent} ${button.matches(":disabled")} ${Math.round(button.getBoundingClientRect().top + scrollY)}`;
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function updateChildren(shown, wanted) {
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  fresh.forEach((node, index) => {
    const current = old[index];
    if (!current) shown.appendChild(node);
    else if (current.nodeName !== node.nodeName || isAnotherFilling(current, node)) current.replaceWith(node);
    else if (current instanceof Element && node instanceof Element) updateElement(current, node);
    else if (current.nodeValue !== node.nodeValue) current.nodeValue = node.nodeValue;
  });
  for (const node of old.slice(fresh.length)) node.remove();
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function isAnotherFilling(shown, wanted) {
  return shown instanceof Element && wanted instanceof Element && shown.matches(FILLED_HERE) !== wanted.matches(FILLED_HERE);
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function updateElement(shown, wanted) {
  if (shown.matches(FILLED_HERE)) return;
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !SET_HERE.has(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  updateChildren(shown, wanted);
}
