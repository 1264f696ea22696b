import assert from "node:assert/strict";
import { test } from "node:test";

import { readFen, replay } from "../../static/js/board/position.js";
import { drawCountAfter } from "../../static/js/study/play-on.js";

test("a game from the board keeps the draw count of its rule", () => {
  const turns = replay(readFen("B:W22,K32:B9,K1"), ["1-6", "32-27", "9-14", "22-18", "14x23x32"]);
  const counts = (/** @type {string} */ draws) => [0, 2, 4, 5].map((ply) => drawCountAfter({ draws, quiet: 7 }, turns.slice(0, ply)));
  assert.deepEqual(counts("standard"), [7, 9, 11, 0]);
  assert.deepEqual(counts("tournament"), [7, 9, 0, 0]);
  assert.deepEqual(counts("none"), [0, 0, 0, 0]);
});
