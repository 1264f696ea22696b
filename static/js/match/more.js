// @ts-check
// The move list and all else behind More. It stays as it was left, so a club player opens it once.

import { onActions } from "../dom.js";
import { recall, remember } from "../storage.js";
import { settle, showButton } from "../table/buttons.js";

const KEY = "more";

export class More {
  /**
   * @param {HTMLElement} root
   * @param {() => void} onToggle
   */
  constructor(root, onToggle) {
    const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    this.root = root;
    this.box = find(".more");
    this.button = find("[data-action=more]");
    showButton(this.button, true);
    this.#show(recall(KEY, false));
    const choose = (/** @type {boolean} */ isOpen) => {
      remember(KEY, isOpen);
      this.#show(isOpen);
      onToggle();
    };
    onActions(root, {
      more: () => {
        // A double tap would close it again.
        settle(this.button);
        choose(!this.isOpen);
        if (this.isOpen) find(".more-actions").scrollIntoView({ block: "nearest" });
        else scrollTo({ top: 0 });
      },
      "type-move": () => {
        choose(true);
        find(".typed-move input").focus();
      },
    });
  }

  get isOpen() {
    return !this.box.hidden;
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    this.box.hidden = !isOpen;
    this.button.ariaExpanded = String(isOpen);
    this.root.toggleAttribute("data-more", isOpen);
  }
}
