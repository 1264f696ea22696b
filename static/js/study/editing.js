// @ts-check
// The controls that change the tree: comments, marks, shapes, promoting, deleting, and undoing any of those.

import { toggleShape } from "../board/shapes.js";
import { onActions, setAvailable, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { settle, showButton } from "../table/buttons.js";
import { confirm } from "./confirm.js";
import { withMarks } from "./tree-list.js";

const UNDO_STEPS = 50;
const FEW_MOVES = 3;

/** @typedef {import("./tree.js").Node} Node */

export class Editing {
  /** @type {{line: import("./tree.js").Line, steps: ReturnType<import("./tree.js").Tree["stepsTo"]>}[]} */
  #history = [];
  // A run of typing in one box is one step to undo.
  /** @type {EventTarget | null} */
  #typingIn = null;
  /** @type {Node | null} */
  #node = null;
  /** @type {"" | "remove" | "reset"} The last change, if it took moves away. The Undo beside its button then stands out. */
  #loss = "";

  /**
   * @param {HTMLElement} root
   * @param {import("./tree.js").Tree} tree
   * @param {boolean} isSaved Each change goes to the server.
   * @param {(node?: Node, notice?: object) => void} onEdit It is given the node to go to, if that must change, and what to say.
   */
  constructor(root, tree, isSaved, onEdit) {
    this.isSaved = isSaved;
    this.root = root;
    this.tree = tree;
    this.onEdit = onEdit;
    this.boxes = [...root.querySelectorAll("textarea")];
    for (const box of this.boxes) box.addEventListener("input", () => this.#type(box));
    onActions(root, {
      mark: (/** @type {HTMLElement} */ button) => this.#toggle(button.dataset.mark ?? ""),
      promote: (/** @type {HTMLElement} */ button) => this.#promote(button),
      remove: (/** @type {HTMLElement} */ button) => this.#remove(button),
      undo: () => this.#undo(),
    });
  }

  get node() {
    return this.#node ?? this.tree.root;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  snapshot() {
    return { line: this.tree.toJSON(), steps: this.tree.stepsTo(this.node) };
  }

  /** Undo will return to this. */
  checkpoint(snapshot = this.snapshot()) {
    this.#typingIn = null;
    this.#loss = "";
    this.#history = [...this.#history.slice(1 - UNDO_STEPS), snapshot];
  }

  /** @param {Node} node */
  show(node) {
    if (node !== this.#node) {
      this.#typingIn = null;
      this.#find(".before-move").hidden = !node.before;
      this.#find(".after-variation").hidden = !node.after;
    }
    this.#node = node;
    for (const box of this.boxes) {
      const text = node[/** @type {"before" | "comment" | "after"} */ (box.name)];
      if (box.value !== text) box.value = text;
    }
    setText(this.#find(".comment-label"), node.parent ? gettext("Comment on {move}", { move: withMarks(node) }) : gettext("Comment before the first move"));
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-mark]"))) {
      button.ariaPressed = String(node.marks.includes(button.dataset.mark ?? ""));
      setAvailable(button, Boolean(node.parent));
    }
    const available = { promote: node.branch, remove: node.parent, undo: this.canUndo };
    for (const [action, on] of Object.entries(available)) showButton(this.#find(`.edits [data-action=${action}]`), true, Boolean(on));
    this.#find(".edits [data-action=undo]").classList.toggle("primary", this.#loss === "remove");
    showButton(this.#find(".undo-reset"), this.#loss === "reset");
  }

  /**
   * @param {Node} node The one on the board.
   * @param {number[]} path
   */
  draw(node, path) {
    this.checkpoint();
    this.tree.annotate(node, { shapes: toggleShape(node.shapes, path) });
    this.onEdit();
  }

  /** @param {HTMLTextAreaElement} box */
  #type(box) {
    if (this.#typingIn !== box) this.checkpoint();
    this.#typingIn = box;
    this.tree.annotate(this.node, { [box.name]: box.value });
    this.onEdit();
  }

  /** @param {string} mark A move has one verdict, and may have a star besides. */
  #toggle(mark) {
    const { marks } = this.node;
    const isVerdict = (/** @type {string} */ one) => /^[!?]/.test(one);
    const others = marks.filter((one) => one !== mark && !(isVerdict(one) && isVerdict(mark)));
    this.checkpoint();
    this.tree.annotate(this.node, { marks: marks.includes(mark) ? others : isVerdict(mark) ? [mark, ...others] : [...others, mark] });
    this.onEdit();
  }

  /** @param {HTMLElement} button */
  async #promote(button) {
    settle(button); // Or a double tap would do it twice.
    const { node } = this;
    const replacesGame = this.isSaved && this.tree.hasResult && !node.branch?.parent?.branch;
    if (replacesGame && !(await confirm(this.root, gettext("Make this the main line?"), gettext("The moves that were played become a variation, and the result stays as it is."), gettext("Promote it")))) return;
    this.checkpoint();
    this.tree.promote(node);
    this.onEdit(node);
    announce(gettext("The variation is promoted."));
  }

  /** @param {HTMLElement} button */
  async #remove(button) {
    settle(button);
    const { node } = this;
    const isGames = this.tree.hasResult && !node.branch;
    const { size } = node;
    const loss = isGames
      ? ngettext("This cuts the game that was played. With its variations, it loses {count} move.", "This cuts the game that was played. With its variations, it loses {count} moves.", size)
      : ngettext("This takes away {count} move, and any comments on it.", "This takes away {count} moves, and any comments on them.", size);
    // A reload forgets how to undo it.
    const isGrave = !node.isTrial && ((this.isSaved && isGames) || size > FEW_MOVES);
    if (isGrave && !(await confirm(this.root, gettext("Delete from {move}?", { move: node.move }), loss, gettext("Delete")))) return;
    this.checkpoint();
    this.tree.remove(node);
    this.#offerUndo("remove", node.parent ?? node, ngettext("Deleted {count} move.", "Deleted {count} moves.", size));
  }

  /** @param {import("./tree.js").Line} line It takes the place of the whole tree. */
  reset(line) {
    // The page gets shorter, so the second half of a double tap would follow one of these.
    for (const link of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(".extras a, .other-rules :is(a, button)"))) settle(link);
    this.checkpoint();
    this.tree.load(line);
    this.#offerUndo("reset", this.tree.root, gettext("Your changes are cleared."));
  }

  /**
   * @param {"remove" | "reset"} loss
   * @param {Node} node
   * @param {string} headline
   */
  #offerUndo(loss, node, headline) {
    this.#loss = loss;
    this.onEdit(node, { headline, detail: "", actions: ["undo"] });
    announce(headline);
  }

  #undo() {
    const last = this.#history.pop();
    if (!last) return;
    [this.#node, this.#loss] = [null, ""];
    this.tree.load(last.line);
    this.onEdit(this.tree.retrace(last.steps));
    announce(gettext("The last change is undone."));
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }
}
