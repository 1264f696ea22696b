// @ts-check
// The moves on the analysis board. A node's first child goes on with its line, and the others begin variations.

import { applyMove, writeFen } from "../board/position.js";
import { joinComment, splitComment } from "./shapes.js";

/** @type {Record<string, string>} */
const GLYPHS = { "!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6", "*": "$7" };

/**
 * As games/engine/tree.py writes them.
 * @typedef {{marks?: string[], comment?: string, variations?: Line[]}} Annotation
 * @typedef {{moves: string, comment?: string, annotations?: Record<string, Annotation>, after?: string}} Line
 */

export class Node {
  /** @type {Node[]} */
  children = [];
  /** @type {string[]} */
  marks = [];
  comment = "";
  /** @type {import("../board/shapes.js").Shape[]} What is drawn on the position after it. */
  shapes = [];
  // Only the first move of a variation has these: the comments before the variation and after it.
  before = "";
  after = "";
  // It is shown, but is no part of what is saved.
  isTrial = false;

  /**
   * @param {Node | null} parent
   * @param {string} move
   * @param {any} [start] The root's position.
   */
  constructor(parent, move, start) {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
    /** @type {any} */
    this.turn = parent && applyMove(parent.position, move);
    this.position = this.turn?.after ?? start;
  }

  /** From the root's child down to this node. */
  get path() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get siblings() {
    return this.parent?.children ?? [this];
  }

  /** The first move of the innermost variation that it is in. The main line has none. */
  get branch() {
    return this.path.findLast((node) => node.siblings[0] !== node);
  }

  /** This node and those that go on with its line. */
  get line() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** Its comments as one text, with those that follow its variations. */
  get prose() {
    const afters = this.siblings[0] === this ? this.siblings.map((node) => node.after) : [];
    return joined(this.before, this.comment, ...afters);
  }

  /** How many moves it is, with all that follow from it. */
  get size() {
    const nodes = [/** @type {Node} */ (this)];
    for (const node of nodes) nodes.push(...node.children);
    return nodes.length;
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /** @param {string} move */
  add(move) {
    const child = new Node(this, move);
    this.children.push(child);
    return child;
  }
}

export class Tree {
  // Goes up with each change.
  revision = 0;

  /**
   * @param {any} start
   * @param {Line} line
   * @param {boolean} hasResult
   */
  constructor(start, line, hasResult) {
    this.hasResult = hasResult;
    this.root = new Node(null, "", start);
    this.load(line);
  }

  /** @param {Line} line */
  load(line) {
    this.root.children = [];
    Object.assign(this.root, splitComment(line.comment ?? ""));
    addLine(this.root, { ...line, comment: "" });
    this.revision += 1;
  }

  /**
   * The node after the move, which is added if it is new.
   * @param {Node} node
   * @param {string} move
   * @param {boolean} [isTrial]
   */
  play(node, move, isTrial = false) {
    const from = this.#forkFor(node);
    const reached = from.child(move) ?? this.#add(from, move);
    if (!isTrial) this.keep(reached);
    return reached;
  }

  /**
   * A finished game must not grow. PDN shows what might have followed as a variation that repeats the last move.
   * @param {Node} node
   */
  #forkFor(node) {
    const { parent } = node;
    if (!this.hasResult || !parent || node.children.length || node.branch) return node;
    return parent.children.slice(1).find((other) => other.move === node.move) ?? this.#add(parent, node.move);
  }

  /**
   * @param {Node} parent
   * @param {string} move
   */
  #add(parent, move) {
    this.revision += 1;
    return Object.assign(parent.add(move), { isTrial: true });
  }

  /**
   * It and the moves that lead to it are no longer trials.
   * @param {Node} node
   */
  keep(node) {
    for (const step of node.path.filter(({ isTrial }) => isTrial)) {
      step.isTrial = false;
      step.siblings.sort((one, other) => Number(one.isTrial) - Number(other.isTrial));
      this.revision += 1;
    }
  }

  /**
   * Its variation takes the place of the line that it left.
   * @param {Node} node
   */
  promote(node) {
    this.keep(node);
    const { branch } = node;
    if (branch?.parent) this.#setChildren(branch.parent, [branch, ...branch.siblings.filter((other) => other !== branch)]);
  }

  /**
   * With all that follows it.
   * @param {Node} node
   */
  remove(node) {
    if (node.parent) this.#setChildren(node.parent, node.siblings.filter((other) => other !== node));
  }

  /**
   * @param {Node} parent
   * @param {Node[]} children
   */
  #setChildren(parent, children) {
    const [first] = children;
    // A comment after a variation belongs to the line that goes on there, so it does not move or go with the variation.
    const [main, ...variations] = parent.children;
    for (const [index, node] of variations.entries()) {
      if (!node.after || (first === main && children.includes(node))) continue;
      const previous = first === main && variations[index - 1];
      if (previous) previous.after = joined(previous.after, node.after);
      else main.comment = joined(main.comment, node.after);
      node.after = "";
    }
    parent.children = children;
    if (first?.before) [first.comment, first.before] = [joined(first.before, first.comment), ""];
    this.revision += 1;
  }

  /**
   * @param {Node} node
   * @param {{comment?: string, before?: string, after?: string, marks?: string[], shapes?: Node["shapes"]}} notes
   */
  annotate(node, notes) {
    this.keep(Object.assign(node, notes));
    this.revision += 1;
  }

  /**
   * The last node that these moves reach.
   * @param {string[]} moves
   */
  follow(moves) {
    let node = this.root;
    for (const move of moves) {
      const child = node.child(move);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /**
   * The way to a node, in a form that outlasts the nodes and the page. Trials are saved nowhere else.
   * @param {Node} node
   */
  stepsTo(node) {
    return node.path.map((step) => ({ index: step.siblings.indexOf(step), move: step.move, isTrial: step.isTrial }));
  }

  /**
   * As far as the moves are still there. Trials are played again.
   * @param {{index: number, move: string, isTrial: boolean}[]} steps
   */
  retrace(steps) {
    let node = this.root;
    for (const { index, move, isTrial } of steps) {
      // Two variations can begin with the same move.
      const child = node.children[index]?.move === move ? node.children[index] : !isTrial && node.child(move);
      if (!child && !isTrial) break;
      node = child || this.#add(node, move);
    }
    return node;
  }

  /**
   * The first node with this position. The main line comes first.
   * @param {string} fen
   */
  find(fen) {
    for (const waiting = [this.root]; waiting.length; ) {
      const node = /** @type {Node} */ (waiting.pop());
      if (writeFen(node.position) === fen) return node;
      waiting.push(...node.children.toReversed());
    }
    return null;
  }

  /** @returns {Line} */
  toJSON() {
    return { ...lineFrom(this.root.children[0]), comment: joinComment(this.root) };
  }

  /** As PDN, which needs no move numbers. */
  get movetext() {
    return `${movetext(this.toJSON())} *`;
  }
}

/**
 * @param {Node} parent
 * @param {Line} line
 */
function addLine(parent, { moves, comment = "", annotations = {} }) {
  for (const [index, move] of moves.split(" ").filter(Boolean).entries()) {
    const said = annotations[index] ?? {};
    const node = Object.assign(parent.add(move), { marks: said.marks ?? [], ...splitComment(said.comment ?? ""), before: index ? "" : comment });
    for (const variation of said.variations ?? []) {
      addLine(parent, variation);
      // Variations on its own first move have become its siblings, so its comment goes after those.
      const last = parent.children[parent.children.length - 1];
      last.after = joined(last.after, variation.after ?? "");
    }
    parent = node;
  }
}

const joined = (/** @type {string[]} */ ...comments) => comments.filter(Boolean).join(" ");
const isKept = (/** @type {Node} */ node) => !node.isTrial;

/**
 * @param {Node | undefined} first
 * @returns {Line}
 */
function lineFrom(first) {
  const nodes = first?.line.filter(isKept) ?? [];
  /** @type {Record<string, Annotation>} */
  const annotations = {};
  for (const [index, node] of nodes.entries()) {
    const [{ marks, siblings }, comment] = [node, joinComment(node)];
    const variations = siblings[0] === node ? siblings.slice(1).filter(isKept).map(lineFrom) : [];
    if (marks.length || comment || variations.length) annotations[index] = { marks, comment, variations };
  }
  return { moves: nodes.map((node) => node.move).join(" "), comment: first?.before, annotations, after: first?.after };
}

/**
 * @param {string} header
 * @param {Line} line
 */
export const toPdn = (header, line) => `${header}\n\n${movetext(line)} *`;

/**
 * @param {Line} line
 * @returns {string}
 */
export function movetext({ moves, comment, annotations = {} }) {
  const words = moves.split(" ").flatMap((move, index) => {
    const said = annotations[index] ?? {};
    const variations = (said.variations ?? []).flatMap((line) => [`(${movetext(line)})`, braced(line.after)]);
    return [move, ...(said.marks ?? []).map((mark) => GLYPHS[mark] ?? mark), braced(said.comment), ...variations];
  });
  return [braced(comment), ...words].filter(Boolean).join(" ");
}

/** PDN cannot hold a brace in a comment, and only an empty line ends a paragraph there. */
function braced(comment = "") {
  const plain = comment.replaceAll("{", "[").replaceAll("}", "]").replace(/[\s\p{Cc}]+/gu, (gap) => (gap.includes("\n") ? "\n\n" : " ")).trim();
  return plain && `{${plain}}`;
}
