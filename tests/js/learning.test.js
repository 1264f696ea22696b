// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { URL } from "node:url";
import { choosePuzzle } from "../../static/js/offline/learning/choice.js";
import { LearningRecord } from "../../static/js/offline/learning/record.js";

/** @type {any} */
const PACK = {
  ruleset: "american",
  nearest: ["a", "b", "c"],
  daily: { "2027-03-01": "d" },
  puzzles: { a: { theme: "defence" }, b: { theme: "blockade" }, c: { theme: "defence" }, d: {} },
};

const chosen = (/** @type {string} */ address, tried = "", today = "2027-03-01") =>
  Object.values(choosePuzzle(new URL(address, "http://localhost"), PACK, new Set(tried), today)).join(" ");

test("an address leads to its own puzzle if the device has that", () => {
  assert.equal(chosen("/puzzles/"), "d daily");
  assert.equal(chosen("/puzzles/?ruleset=american"), "d daily");
  assert.equal(chosen("/puzzles/b/", "b"), "b asked");
  assert.equal(chosen("/puzzles/next/?after=b", "a"), "c asked");
  assert.equal(chosen("/puzzles/next/?theme=blockade&grade="), "b asked");
});

test("any other address leads to a new puzzle, and then round the old ones", () => {
  for (const address of ["/puzzles/z/", "/puzzles/constructor/", "/puzzles/?ruleset=czech", "/puzzles/next/?theme=combination"]) assert.equal(chosen(address, "a"), "b other");
  assert.equal(chosen("/puzzles/", "", "2027-04-01"), "a other");
  assert.equal(chosen("/puzzles/next/?after=a", "abc"), "b again");
  assert.equal(chosen("/puzzles/next/?after=c", "abc"), "a again");
});

test("a streak stands until a whole day has been missed", () => {
  const stored = { completed: [], tried: [], finished: [], in_a_row: 0, solved: 0, streak: 4, last_day: "2027-02-28" };
  assert.deepEqual(["2027-02-28", "2027-03-01", "2027-03-02"].map((today) => new LearningRecord(stored, [], today).streak), [4, 4, 0]);
  assert.equal(new LearningRecord(undefined, [], "2027-03-01").streak, 0);
});
