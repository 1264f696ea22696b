import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { readFen } from "../../static/js/board/position.js";
import { chooseRuleset, pathOf } from "../../static/js/board/ruleset.js";
import { MOST_SHAPES, toggleShape } from "../../static/js/board/shapes.js";
import { joinComment, splitComment } from "../../static/js/study/shapes.js";
import { Tree } from "../../static/js/study/tree.js";

test("drawing a shape again removes it, and there are only so many", () => {
  assert.deepEqual([[9], [9, 13], [13, 9], [9, 13]].reduce(toggleShape, []), [{ path: [9] }, { path: [13, 9] }]);
  assert.equal(Array.from({ length: 50 }, (_, index) => [index]).reduce(toggleShape, []).length, MOST_SHAPES);
});

test("shapes go into a comment and come back, with another program's colours", () => {
  chooseRuleset("usual");
  assert.equal(joinComment({ comment: "Look.", shapes: [{ path: [9, 13] }, { path: [5] }] }), "[%csl G05][%cal G0913] Look.");
  const read = splitComment("A shot [%cal R2218, G1115] here. [%csl Y5]");
  assert.equal(read.comment, "A shot here.");
  assert.equal(joinComment(read), "[%csl Y05][%cal R2218,G1115] A shot here.");
  chooseRuleset("lettered");
  assert.deepEqual(splitComment(joinComment({ comment: "", shapes: [{ path: pathOf("c3-d4") }] })).shapes[0].path, pathOf("c3-d4"));
});

test("a command that is not for this board stays as text", () => {
  chooseRuleset("usual");
  for (const comment of ["[%cal Ge2e4]", "[%csl G51]", "[%cal G1111]", "[%clk 0:05:00]", "[%csl ]"]) assert.deepEqual(splitComment(comment), { comment, shapes: [] });
});

test("the tree keeps them apart from the words, and writes them with the game", () => {
  chooseRuleset("usual");
  const tree = new Tree(readFen("B:W21:B9"), { moves: "9-13", comment: "[%csl G09]", annotations: { 0: { comment: "Why? [%cal G2117]" } } }, false);
  assert.deepEqual([tree.root.comment, tree.root.children[0].prose], ["", "Why?"]);
  assert.equal(tree.movetext, "{[%csl G09]} 9-13 {[%cal G2117] Why?} *");
});
