// @ts-check
// The forms that act on a seek from any page. ../forms.js fills in their token and id as they are sent.

import { csrfToken } from "../csrf.js";
import { element } from "../dom.js";
import { localised } from "../i18n.js";

/**
 * @param {string} action
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function postForm(action, attributes, ...children) {
  const hidden = ["csrfmiddlewaretoken", "form_id"].map((name) => element("input", { type: "hidden", name }));
  return element("form", { method: "post", action, "data-one-tap": "", ...attributes }, ...hidden, ...children);
}

/** If this fails, the search ends by itself once it is not answered. */
export function stopSearch() {
  fetch(localised("/find/stop/"), { method: "POST", headers: { "X-CSRFToken": csrfToken() }, redirect: "manual" }).catch(() => {});
}
