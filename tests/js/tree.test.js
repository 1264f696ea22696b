import assert from "node:assert/strict";
import test from "node:test";

import { readFen, writeFen } from "../../static/js/board/position.js";
import { Tree } from "../../static/js/study/tree.js";

const START = readFen("B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12");
const treeOf = (moves, hasResult = false) => new Tree(START, { moves }, hasResult);
const play = (tree, moves) => moves.split(" ").reduce((node, move) => tree.play(node, move), tree.root);

test("another move makes a variation, and the same move makes none", () => {
  const tree = treeOf("11-15 23-19");
  play(tree, "11-15 22-18 15x22");
  play(tree, "11-15 23-19 8-11");
  assert.equal(tree.movetext, "11-15 23-19 (22-18 15x22) 8-11 *");
});

test("a finished game does not grow", () => {
  const tree = treeOf("11-15 23-19", true);
  play(tree, "11-15 23-19 8-11 22-17");
  play(tree, "11-15 23-19 9-14");
  assert.equal(tree.movetext, "11-15 23-19 (23-19 8-11 (9-14) 22-17) *");
});

test("a trial is saved only once something is made of it", () => {
  const tree = treeOf("11-15");
  const tried = tree.play(tree.play(tree.root.children[0], "22-18", true), "15x22", true);
  assert.equal(tree.movetext, "11-15 *");
  play(tree, "11-15 23-19");
  assert.equal(tree.movetext, "11-15 23-19 *");
  tree.annotate(tried, { comment: "Forced" });
  assert.equal(tree.movetext, "11-15 23-19 (22-18 15x22 {Forced}) *");
});

test("promoting goes up one level at a time, and keeps every note", () => {
  const tree = treeOf("11-15 23-19");
  tree.annotate(play(tree, "9-13 22-18").parent, { before: "Or", comment: "here", marks: ["!?", "*"] });
  const node = play(tree, "9-13 21-17");
  tree.promote(node);
  assert.equal(tree.movetext, "11-15 ({Or} 9-13 $5 $7 {here} 21-17 (22-18)) 23-19 *");
  tree.promote(node);
  assert.equal(tree.movetext, "9-13 $5 $7 {Or here} (11-15 23-19) 21-17 (22-18) *");
  assert.equal(node.branch, undefined);
  tree.remove(node.parent);
  assert.equal(tree.movetext, "11-15 23-19 *");
});

test("a tree and a place in it outlast JSON", () => {
  const tree = treeOf("11-15 23-19");
  const node = play(tree, "11-15 22-17 8-11");
  tree.annotate(tree.root, { comment: "a } 9-13 {\nb" });
  const copy = new Tree(START, JSON.parse(JSON.stringify(tree)), false);
  assert.equal(copy.movetext, "{a ] 9-13 [\n\nb} 11-15 23-19 (22-17 8-11) *");
  assert.equal(copy.nodeAt(tree.placeOf(node)), copy.find(writeFen(node.position)));
});
