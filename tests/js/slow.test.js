import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { describeLine, Plan } from "../../static/js/lines/plan.js";
import { nextWaiting } from "../../static/js/match/next-waiting.js";
import { timeLeft } from "../../static/js/table/days.js";

test("the time left is rounded down to two units", () => {
  const seconds = [190_799, 14 * 86_400, 86_400 + 3540, 3660, 59];
  assert.deepEqual(seconds.map((left) => timeLeft(1000 * left)), ["2 days 4 hours", "14 days", "1 day", "1 hour 1 minute", "59 seconds"]);
});

test("a tried line is kept for as long as the game follows it", () => {
  const after = (...moves) => ({ moves, ply: moves.length, conditionals: ["22-18 15x22 25x18 8-11"] });
  const plan = new Plan(after(), ["11-15", "22-18", "15x22"]);
  plan.accept(after("11-15"));
  assert.equal(describeLine(plan.line), "If 22-18, then 15x22");
  assert.ok(plan.isSaved);
  plan.follow(["11-15", "22-18", "15x22", "25x18", "9-13"]);
  assert.deepEqual(plan.conflict, ["25x18", "8-11"]);
  plan.accept(after("11-15", "23-19"));
  assert.deepEqual(plan.line, []);
});

test("a skipped game comes back after all the others", () => {
  const all = ["a", "b", "c"];
  assert.deepEqual(all.map((id) => nextWaiting(id, all, all)), ["b", "c", "a"]);
  assert.equal(nextWaiting("b", ["a", "c"], all), "c");
  assert.equal(nextWaiting("a", ["c"], all), "c");
  assert.equal(nextWaiting("theirs", ["new", ...all], all), "new");
  assert.equal(nextWaiting("a", ["a"], all), undefined);
});
