import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { rulesets } from "../../static/js/board/ruleset.js";
import { forgetSuggestion, keepStars, noteResult, starsOf, suggestedLevel } from "../../static/js/ladder/stars.js";

rulesets.usual = { start: { fen: "usual" } };

/** What the page says that the server knows. */
function serve(stars) {
  const opponents = Object.fromEntries(Object.entries(stars).map(([level, kinds]) => [level, { stars: kinds }]));
  globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(opponents) }) };
}

function ended({ side = "red", level = 2, winner = side, reason = "no_pieces", ...rest } = {}) {
  const players = { red: { level }, black: { level }, [side]: {} };
  return { you: [side], players, outcome: { winner, reason }, ruleset: "usual", start_fen: "usual", assisted: false, ...rest };
}

beforeEach(() => {
  const stored = new Map();
  globalThis.window = {
    localStorage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, value), removeItem: (key) => stored.delete(key) },
  };
  serve({});
});

for (const [name, game, kinds] of [
  ["a win", {}, ["win", "unaided"]],
  ["a win with help", { assisted: true }, ["win"]],
  ["a win moving second", { side: "black" }, ["win", "unaided", "second"]],
  ["a loss", { winner: "black" }, []],
  ["a draw", { winner: null }, []],
  ["a ruling", { reason: "adjudicated" }, []],
  ["a set-up position", { start_fen: "other" }, []],
  ["a game that is only watched", { you: [] }, []],
  ["a game between people", { players: { red: {}, black: {} } }, []],
  ["a game that goes on", { outcome: null }, []],
]) {
  test(`${name} earns ${kinds.join(", ") || "no star"}`, () => {
    assert.deepEqual(noteResult(ended(game)), kinds);
    assert.deepEqual([starsOf(1), starsOf(2)], [[], kinds]);
    assert.equal(suggestedLevel(), kinds.length ? 3 : 0);
  });
}

test("a star is new only once, whether the server or the device knew it", () => {
  serve({ 2: ["win"] });
  assert.deepEqual(noteResult(ended()), ["unaided"]);
  assert.deepEqual(noteResult(ended()), []);
});

test("the server's stars still show on a page that names none", () => {
  serve({ 4: ["second", "win"] });
  keepStars();
  serve({});
  assert.deepEqual(starsOf(4), ["win", "second"]);
});

test("a new star suggests the next unbeaten level, until the player chooses one", () => {
  serve({ 3: ["win"] });
  noteResult(ended());
  assert.equal(suggestedLevel(), 4);
  forgetSuggestion();
  noteResult(ended());
  assert.equal(suggestedLevel(), 0);
  noteResult(ended({ level: 5 }));
  assert.equal(suggestedLevel(), 5);
});
