import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { idleWarning, lastMinuteWarning, timeLimit } from "../../static/js/match/limits.js";

test("the warning comes for the last minute", () => {
  const warnings = [null, 61, 60, 9, 0].map((seconds) => idleWarning({ secondsToBeClaimed: seconds }).split(",")[0]);
  assert.deepEqual(warnings, ["", "", "Move within 1:00", "Move within 0:09", "Move now"]);
});

test("a first move is counted in seconds, and a set opening is nobody's first move", () => {
  const state = { ply: 4, opening_turns: 3, time_limit: "first_move" };
  const game = { state, ownSide: "red", turn: "red", millisecondsToExpiry: 74_200 };
  assert.equal(timeLimit(game), "Move within 1:15, or the game is aborted.");
  assert.equal(lastMinuteWarning({ ...game, secondsToBeClaimed: null }), "");
  assert.match(lastMinuteWarning({ ...game, millisecondsToExpiry: 9000 }), /Move within 0:09/);
});
