// @ts-check
// Keeps a page's `[data-refreshed]` list current, by fetching the page again.

import { settle } from "../table/buttons.js";
import { onVisitorState } from "./connection.js";

const POLL_MS = 4000;
// A page that nobody has touched for this long stops asking.
const IDLE_MS = 10 * 60_000;

const part = /** @type {HTMLElement} */ (document.querySelector("[data-refreshed]"));
let [shown, lastTouch, revision] = [part.innerHTML, 0, 0];

/** @type {(root: Element) => HTMLElement[]} */
const controls = (root) => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("a, button"))];
/** @type {(control?: Element | null) => string} */
const purpose = (control) => String(["href", "value", "formaction"].map((name) => control?.getAttribute(name)));

async function refresh() {
  const text = await fetch(location.href).then((reply) => reply.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("[data-refreshed]");
  // A click is lost if its button is replaced while it is down.
  if (!fresh || fresh.innerHTML === shown || (part.matches(":active") && part.dataset.refreshed === "boards")) return;
  shown = fresh.innerHTML;
  const [before, focused] = [controls(part).map(purpose), part.contains(document.activeElement) && purpose(document.activeElement)];
  part.replaceChildren(...fresh.childNodes);
  for (const [index, control] of controls(part).entries()) {
    if (purpose(control) !== before[index]) settle(control);
    if (purpose(control) === focused) control.focus({ preventScroll: true });
  }
}

// Only the list of followed players hears of its changes.
if (part.dataset.refreshed !== "people") {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastTouch = performance.now()));
  setInterval(() => !document.hidden && navigator.onLine && performance.now() - lastTouch < IDLE_MS && refresh(), POLL_MS);
} else {
  onVisitorState((state, isFirst) => {
    if (state?.badge && (isFirst || state.revision !== revision)) refresh();
    revision = state?.revision ?? 0;
  });
}
