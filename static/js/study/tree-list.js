// @ts-check
// The list of moves with their comments and variations, and the buttons that step through it.

import { element, onActions, setAvailable, setProse } from "../dom.js";
import { gettext } from "../i18n.js";

/** @typedef {import("./tree.js").Node} Node */

export class TreeList {
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  /** @type {WeakMap<HTMLElement, Node>} */
  #nodes = new WeakMap();
  #revision = -1;

  /**
   * @param {HTMLElement} root
   * @param {import("./tree.js").Tree} tree
   * @param {(node: Node) => void} onStep
   */
  constructor(root, tree, onStep) {
    this.root = root;
    this.tree = tree;
    this.shown = tree.root;
    this.box = /** @type {HTMLElement} */ (root.querySelector(".move-list"));
    const step = (/** @type {Node | null | undefined} */ node) => node && node !== this.shown && onStep(node);
    const back = () => step(this.shown.parent);
    const forward = () => step(this.shown.children[0]);
    const sibling = (/** @type {number} */ offset) => step(this.shown.siblings[this.shown.siblings.indexOf(this.shown) + offset]);
    onActions(root, {
      first: () => step(tree.root),
      back,
      forward,
      latest: () => step(this.shown.line.at(-1)),
      jump: (/** @type {HTMLElement} */ button) => step(this.#nodes.get(button)),
    });
    document.addEventListener("keydown", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (event.defaultPrevented || event.altKey || event.metaKey || target.closest("input, select, textarea, dialog")) return;
      // Elsewhere, up and down scroll the page.
      const inList = this.box.contains(target) && { ArrowUp: () => sibling(-1), ArrowDown: () => sibling(1) };
      /** @type {Record<string, () => unknown>} */
      const keys = { ArrowLeft: back, ArrowRight: forward, ...inList };
      if (!keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /**
   * @param {Node} shown
   * @param {(button: HTMLElement, node: Node) => void} decorate
   */
  show(shown, decorate) {
    const hasFocus = this.box.contains(document.activeElement);
    const hasMoved = shown !== this.shown || this.#revision < 0;
    if (this.#revision !== this.tree.revision) this.#build();
    this.shown = shown;
    const stop = shown.parent ? shown : shown.children[0];
    for (const [node, button] of this.#buttons) {
      button.ariaCurrent = node === shown ? "step" : null;
      // One tab stop, however long the game.
      button.tabIndex = node === stop ? 0 : -1;
      decorate(button, node);
    }
    if (hasFocus) this.#buttons.get(stop)?.focus({ preventScroll: true });
    const available = { first: shown.parent, back: shown.parent, forward: shown.children[0], latest: shown.children[0] };
    for (const [action, node] of Object.entries(available)) {
      for (const button of this.root.querySelectorAll(`[data-action=${action}]`)) setAvailable(button, Boolean(node));
    }
    if (hasMoved) this.#reveal(this.#buttons.get(shown));
  }

  /**
   * Only if it is out of sight, so that a tapped move stays under the finger.
   * @param {HTMLElement | undefined} button
   */
  #reveal(button) {
    const { scrollTop, clientHeight } = this.box;
    const top = button?.offsetTop ?? 0;
    if (top < scrollTop || top + (button?.offsetHeight ?? 0) > scrollTop + clientHeight) this.box.scrollTop = top - clientHeight / 3;
  }

  #build() {
    this.#revision = this.tree.revision;
    this.#buttons.clear();
    const { root } = this.tree;
    const rows = root.comment ? [element("li", { class: "notes" }, ...comment(root.comment))] : [];
    let row = null;
    for (const node of root.line.slice(1)) {
      if (!row || node.turn.side === "red") rows.push((row = element("li", {}, element("span", {}, `${this.#number(node)}.`))));
      row.append(this.#button(node));
      const notes = this.#notes(node);
      if (notes.length) {
        rows.push(element("li", { class: "notes" }, ...notes));
        row = null;
      }
    }
    this.box.querySelector("ol")?.replaceChildren(...rows);
  }

  /**
   * @param {Node} node
   * @returns {(HTMLElement | string)[]}
   */
  #notes(node) {
    const variations = node.siblings[0] === node ? node.siblings.slice(1) : [];
    return [...comment(node.comment), ...variations.flatMap((first) => [this.#variation(first), ...comment(first.after)])];
  }

  /** @param {Node} first */
  #variation(first) {
    const parts = comment(first.before);
    let isResumed = true;
    for (const node of first.line) {
      const isReds = node.turn.side === "red";
      const number = isReds || isResumed ? element("small", {}, `${this.#number(node)}${isReds ? "." : "…"}`) : "";
      const notes = this.#notes(node);
      parts.push(element("span", { class: "numbered-move" }, number, this.#button(node)), ...notes);
      isResumed = notes.length > 0;
    }
    return element("div", { class: "variation", role: "group", "aria-label": gettext("Variation") }, ...parts);
  }

  /** @param {Node} node */
  #number(node) {
    return Math.ceil((node.ply + Number(this.tree.root.position.turn === "black")) / 2);
  }

  /** @param {Node} node */
  #button(node) {
    const button = element("button", { type: "button", "data-action": "jump", "data-side": node.turn.side });
    setProse(button, withMarks(node));
    button.classList.toggle("trial", node.isTrial);
    this.#buttons.set(node, button);
    this.#nodes.set(button, node);
    return button;
  }
}

/** @type {Record<string, string>} The usual signs for PDN's verdicts on a position. */
const SIGNS = { $10: " =", $11: " =", $13: " ∞", $14: " +=", $15: " =+", $16: " ±", $17: " ∓", $18: " +−", $19: " −+" };

/** @param {Node} node */
export function withMarks({ move, marks }) {
  return move + marks.map((mark) => SIGNS[mark] ?? (mark.startsWith("$") ? ` ${mark}` : mark)).join("");
}

/**
 * @param {string} text
 * @returns {(HTMLElement | string)[]} Nothing, for no text.
 */
function comment(text) {
  return text ? [element("span", { class: "comment" }, text)] : [];
}
