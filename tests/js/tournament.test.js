import assert from "node:assert/strict";
import { test } from "node:test";

import { clockFace, countdown, lateWords } from "../../static/js/tournament/live-boards.js";

test("a small board runs only the clock of the side to move", () => {
  const game = { clock: { red: 65_000, black: 3000 }, clock_running: "black", slow: false };
  assert.deepEqual(["red", "black"].map((side) => clockFace(game, side, 4000)), ["1:05", "0:00"]);
  const slow = { clock: { red: 259_200_000, black: 259_200_000 }, clock_running: "red", slow: true };
  assert.deepEqual(["red", "black"].map((side) => clockFace(slow, side, 1000)), ["2 days", ""]);
});

test("a missing player is named only after a while", () => {
  assert.deepEqual([Infinity, 170_000, 80_000, -5].map((left) => lateWords("Ann", left)), ["", "", "Waiting for Ann, 1:20", "Waiting for Ann, 0:00"]);
});

test("the countdown to the next round suits a pause of any length", () => {
  assert.deepEqual([29_001, 86_000_000, 0].map(countdown), ["Next round in 0:30.", "Next round in 23 hours 53 minutes.", "The next round is starting…"]);
});
