import assert from "node:assert/strict";
import { test } from "node:test";

import { Outbox } from "../../static/js/match/outbox.js";

function outboxAfter(...types) {
  const sent = [];
  const outbox = new Outbox({ send: ({ type }) => sent.push(type) });
  for (const type of types) outbox.send({ type }, 5);
  return { outbox, sent };
}

test("a second press before the answer sends nothing", () => {
  const { outbox, sent } = outboxAfter("undo", "undo");
  assert.deepEqual(sent, ["undo"]);
  outbox.hearState({ version: 6, status: "playing" }, false);
  outbox.send({ type: "undo" }, 6);
  assert.deepEqual(sent, ["undo", "undo"]);
});

test("a command is sent again on a new connection only if the game has not changed", () => {
  for (const [version, expected] of [[5, ["draw", "draw"]], [6, ["draw"]]]) {
    const { outbox, sent } = outboxAfter("draw");
    outbox.hearState({ version, status: "playing" }, true);
    assert.deepEqual(sent, expected);
  }
});

test("a resignation outlasts the opponent's move, but not the game", () => {
  const { outbox, sent } = outboxAfter("resign", "draw");
  outbox.hearState({ version: 6, status: "playing" }, true);
  assert.deepEqual(sent, ["resign", "resign"]);
  outbox.hearState({ version: 7, status: "over" }, true);
  assert.deepEqual([sent.length, outbox.waiting], [2, undefined]);
});
