import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { readFen } from "../../static/js/board/position.js";
import { Premove } from "../../static/js/board/premove.js";
import { chooseRuleset, rulesets } from "../../static/js/board/ruleset.js";
import { loneCapture, reach, resolve } from "../../static/js/match/premoves.js";

rulesets.flying = { ...rulesets.usual, kings_fly: true, men_capture_backward: true };
const sorted = (squares) => squares.toSorted((a, b) => a - b);

test("a premove is played only if exactly one legal move fits it", () => {
  chooseRuleset("usual");
  assert.equal(resolve([11, 15], ["11-15", "11-16"]).move, "11-15");
  assert.equal(resolve([15, 31], ["15x22x31", "15x22x29"]).move, "15x22x31");
  assert.equal(resolve([15, 22], ["15x22x31", "14x23"]).move, "15x22x31");
  assert.deepEqual(resolve([15, 22], ["15x22x31", "15x22x29"]), { move: undefined, isAmbiguous: true });
  assert.deepEqual(resolve([2, 18], ["2x9x18", "2x11x18"]), { move: undefined, isAmbiguous: true });
  assert.deepEqual(resolve([11, 16], ["15x22"]), { move: undefined, isAmbiguous: false });
});

test("only a capture with no other choice plays itself", () => {
  assert.deepEqual([["15x22"], ["15x22", "15x24"], ["11-15"]].map(loneCapture), ["15x22", undefined, undefined]);
});

test("a piece reaches what its ruleset could ever allow", () => {
  const position = readFen("W:W32:B15,K1");
  chooseRuleset("usual");
  assert.deepEqual(sorted(reach(position, [15]).near), [18, 19, 22, 24]);
  assert.deepEqual(sorted(reach(position, [15]).far), [18, 19, 22, 24, 29, 31]);
  assert.deepEqual(sorted(reach(position, [1]).near), [5, 6, 10]);
  chooseRuleset("flying");
  assert.deepEqual(sorted(reach(position, [15]).near), [6, 8, 18, 19, 22, 24]);
  assert.deepEqual(sorted(reach(position, [1]).near), [5, 6, 10, 15]);
});

function offered(fen) {
  chooseRuleset("usual");
  const position = readFen(fen);
  return { side: "red", pieces: position.pieces, reach: (path) => reach(position, path) };
}

test("taps lift, set and cancel it, and it ends when its piece is taken or the turn has come", () => {
  const premove = new Premove();
  premove.offer(offered("W:W32:B11,15"));
  const after = (...squares) => squares.map((square) => (premove.choose(square), String(premove.path))).at(-1);
  assert.deepEqual([after(32), after(11), after(15), after(19), after(3), after(11, 4), after(11, 11)], ["", "11", "15", "15,19", "", "", ""]);
  after(11);
  premove.drop(15, [15]);
  assert.deepEqual(premove.path, [11, 15]);
  premove.offer(offered("W:W32:B15"));
  assert.deepEqual(premove.path, []);
  after(15, 18);
  premove.offer(null);
  assert.deepEqual(premove.path, []);
});

test("a recapture onto one's own piece, and a chain of jumps, can be tapped or dragged", () => {
  const premove = new Premove();
  const tapped = (...squares) => ((premove.path = []), squares.forEach((square) => premove.choose(square)), premove.path);
  premove.offer(offered("W:W18:B8,15,4"));
  assert.deepEqual([tapped(8, 15), tapped(4, 11)], [[8, 15], [4, 11]]);
  premove.offer(offered("W:W32:B8,11,15"));
  assert.deepEqual(tapped(8, 15), [15]);
  premove.offer(offered("W:W32:B2"));
  assert.deepEqual([tapped(2, 9, 18), tapped(2, 9, 1), tapped(2, 6, 15)], [[2, 9, 18], [], []]);
  const dragged = (...trail) => (tapped(2), premove.drop(trail.at(-1), trail), premove.path);
  assert.deepEqual([dragged(6, 9, 14, 18), dragged(10, 18), dragged(6, 9)], [[2, 9, 18], [2, 18], [2, 9]]);
  assert.equal(resolve([2, 9, 18], ["2x9x18", "2x11x18"]).move, "2x9x18");
});
