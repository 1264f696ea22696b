import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { countedOut, drawCount, drawWarning } from "../../static/js/match/draws.js";
import { MatchModel } from "../../static/js/match/model.js";

const warning = (reason, left) => drawWarning({ state: { countdown: { reason, limit: 30, left } }, leader: "red", ownSide: "red" });

test("the countdown starts with four moves each to go, and says what would stop it", () => {
  assert.equal(warning("lone_king", 9), "");
  assert.equal(warning("no_progress", 8), "Draw in 8 moves, unless a man moves or a piece is captured. You are ahead.");
  assert.equal(warning("same_material", 1), "Draw in 1 move, unless a piece is captured or crowned. You are ahead.");
});

test("a count is of turns, and a result of each side's moves", () => {
  assert.equal(drawCount({ reason: "lone_king", limit: 32, left: 29 }), "3 of 32 moves against a lone king (16 each)");
  assert.equal(countedOut({ reason: "long_diagonal", limit: 10, left: 0 }), "A lone king held the long diagonal for 5 moves.");
});

test("a position's second time is told only where a third draws", () => {
  const told = (draws, moves) => {
    const countdown = { reason: "no_progress", limit: 80, left: 70 };
    return drawWarning(new MatchModel({ draws, countdown, fen: "", start_fen: "B:WK32:BK1,4", moves: moves.split(" "), you: [] }));
  };
  const round = "1-5 32-28 5-1 28-32";
  assert.equal(told("tournament", round), "This position has stood twice. A third time is a draw.");
  assert.deepEqual([told("standard", round), told("tournament", "1-5 32-28 5-1"), told("tournament", `${round} 4-8`)], ["", "", ""]);
});
