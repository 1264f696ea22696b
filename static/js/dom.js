const SVG = "http://www.w3.org/2000/svg";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** The value that Django's json_script put in the page, or null. */
export function pageData(id) {
  return JSON.parse(globalThis.document?.getElementById(id)?.textContent ?? "null");
}

/** Rewriting the same words would make a screen reader say them again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Like `setText`, but a line never breaks inside a move. */
export function setProse(node, text) {
  if (node.textContent === text) return;
  node.replaceChildren(...text.split(/([a-l]?\d+-[a-l]?\d+)/).map((part, index) => (index % 2 ? element("span", { class: "unbroken" }, part) : part)));
}

/** Unlike `disabled`, this lets the button keep the keyboard's focus. */
export function setAvailable(button, available) {
  button.setAttribute("aria-disabled", String(!available));
}

/** Calls `handlers[name]` for a click on any available `[data-action=name]` inside `root`. */
export function onActions(root, handlers) {
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (button && button.getAttribute("aria-disabled") !== "true") handlers[button.dataset.action]?.(button);
  });
}
