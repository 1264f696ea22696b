import assert from "node:assert/strict";
import test from "node:test";

import "./rulesets.js";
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
  assert.equal(copy.retrace(tree.stepsTo(node)), copy.find(writeFen(node.position)));
});

test("a comment after a variation keeps its place, and outlasts that variation", () => {
  const variations = [{ moves: "9-13", after: "b" }, { moves: "9-14", after: "c" }];
  const annotated = () => new Tree(START, { moves: "11-15 23-19", annotations: { 0: { comment: "a", variations } } }, false);
  const after = (change, move) => {
    const tree = annotated();
    tree[change](tree.root.child(move));
    return tree.movetext;
  };
  assert.equal(annotated().movetext, "11-15 {a} (9-13) {b} (9-14) {c} 23-19 *");
  assert.deepEqual(annotated().root.children.map((node) => node.prose), ["a b c", "", ""]);
  assert.equal(after("remove", "9-13"), "11-15 {a b} (9-14) {c} 23-19 *");
  assert.equal(after("remove", "9-14"), "11-15 {a} (9-13) {b c} 23-19 *");
  assert.equal(after("promote", "9-14"), "9-14 (11-15 {a b c} 23-19) (9-13) *");
  assert.equal(after("remove", "11-15"), "9-13 (9-14) *");
});

test("comments keep their order where a variation begins with a variation of its own", () => {
  const variations = [{ moves: "9-13", annotations: { 0: { variations: [{ moves: "9-14", after: "a" }] } }, after: "b" }];
  assert.equal(new Tree(START, { moves: "11-15", annotations: { 0: { variations } } }, false).movetext, "11-15 (9-13) (9-14) {a b} *");
});

test("a place among trials is found again in a tree that was saved without them", () => {
  const tree = treeOf("11-15 23-19", true);
  const tried = (from, moves) => moves.split(" ").reduce((node, move) => tree.play(node, move, true), from);
  for (const node of [tried(tree.root, "9-14"), tried(tree.root, "9-13 22-18"), tried(tree.root, "11-15 23-19 8-11")]) {
    const saved = treeOf("11-15 23-19", true);
    assert.equal(writeFen(saved.retrace(tree.stepsTo(node)).position), writeFen(node.position));
    assert.equal(saved.movetext, "11-15 23-19 *");
  }
  assert.equal(treeOf("11-15").retrace(tree.stepsTo(tree.follow(["11-15", "23-19"]))).move, "11-15");
});
